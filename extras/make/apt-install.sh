#!/bin/sh
# Makes sure that the named Debian packages are installed, or says which ones to install.
set -eu

if ! command -v dpkg-query >/dev/null; then
  echo "This is not Debian, so check that you have the equivalents of: $*" >&2
  exit 0
fi

missing=
for package in "$@"; do
  dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
    missing="$missing $package"
done
[ -n "$missing" ] || exit 0

if [ "$(id -u)" = 0 ]; then
  as_root=
elif sudo -n true 2>/dev/null; then
  as_root=sudo
else
  echo "Some packages are missing, so run this first: sudo apt-get install$missing" >&2
  exit 1
fi

echo "Installing$missing"
# The lock lets parallel make jobs take turns. $as_root and $missing split into words on purpose.
# shellcheck disable=SC2086
flock "$0" $as_root env DEBIAN_FRONTEND=noninteractive sh -c \
  'apt-get update -qq; apt-get install -qq -y --no-install-recommends "$@" >/dev/null' sh $missing
