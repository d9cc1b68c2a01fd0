#!/bin/sh
# Mistakes that must not compile, each with the one error that a beginner should see.
set -eu

compile() {
  printf '%s\n' '#include <VReg.h>' 'extern Stream& port;' 'vreg::Node node(port, "id", "key");' "$1" |
    ${CXX:-g++} -std=gnu++11 -Isrc -Iextras/host/core -fsyntax-only -x c++ - 2>&1
}

refused() {
  errors=$(compile "$1" | grep 'error' || true)
  if [ "$(echo "$errors" | wc -l)" != 1 ] || ! echo "$errors" | grep -q "$2"; then
    printf '%s\nshould give one error with "%s", but gave:\n%s\n' "$1" "$2" "$errors" >&2
    exit 1
  fi
}

register='vreg::VirtualRegister<int> a(node, 0, "a");'
compile "$register VREG_ON_WRITE(0, int) {}"
refused 'struct S {}; vreg::VirtualRegister<S> s(node, 0, "s");' 'A VirtualRegister holds bool'
refused 'vreg::VirtualRegister<const char*> s(node, 0, "s");' 'vreg::Text<N>'
refused 'vreg::VirtualRegister<vreg::Text<256>> s(node, 0, "s");' 'hold 1 to 255 bytes'
refused "$register vreg::VirtualRegister<int> b = a;" 'deleted function'
refused "$register void h(vreg::Write<float>&); void f() { a.onWrite(h); }" 'invalid conversion'
refused "$register void f(int& x, int& y) { a.onWrite([&](vreg::Write<int>&) { x = y; }); }" 'can capture one thing'
refused 'VREG_ON_WRITE(256, int) {}' 'id must be 0 to 255'
refused 'vreg::BasicNode<64, 1024> small(port, "id", "key");' 'frames of 128 bytes or more'
echo 'Each misuse is refused at compile time.'
