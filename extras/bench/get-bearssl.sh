#!/bin/sh
# Unpacks Debian's source package of BearSSL into FOLDER/source. It gives apt a list of sources and
# a state of its own inside FOLDER, so the machine's are left as they are.
set -eu

mkdir -p "$1/lists/partial" "$1/cache" "$1/source"
cd "$1"

# madison prints: package | version | mirror suite/component architecture Packages
apt-cache madison libbearssl-dev |
  awk '{ sub("/", " ", $6); print "deb-src", $5, $6; exit }' >sources.list
if [ ! -s sources.list ]; then
  echo "apt does not know BearSSL. The benchmark needs Debian or Ubuntu, after apt-get update." >&2
  exit 1
fi

private_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" \
    -o APT::Sandbox::User="$(id -un)" "$@"
}
private_apt update
private_apt source --download-only bearssl
tar -xf bearssl_*.orig.tar.* -C source --strip-components=1
rm -r lists cache
