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
refused 'vreg::StoredRegister<int> s(node, 0, "s", 1); void f() { s.setFailSafe(0, 5000); }' 'deleted function'
refused 'vreg::StoredRegister<int> s(node, 0, "s", "L", vreg::ReadOnly);' 'needs an initial value'
refused 'vreg::StoredRegister<bool> s(node, 0, "s", "");' 'needs an initial value'
refused 'VREG_ON_WRITE(256, int) {}' 'id must be 0 to 255'
refused 'vreg::BasicNode<64, 1024> small(port, "id", "key");' 'frames of 128 bytes or more'
refused 'vreg::VirtualRegister<bool> b(node, 0, "b"); void f() { b.setRange(false, true); }' 'Only a number has a range'
refused 'enum E { A, B }; vreg::VirtualRegister<E> e(node, 0, "e"); void f() { e.setRange(A, B); }' 'Only a number has a range'
refused 'vreg::VirtualRegister<float> x(node, 0, "x"); void f() { x.setLabels("a, b"); }' 'a bool has labels'
text='vreg::VirtualRegister<vreg::Text<8>> t(node, 0, "t");'
refused "$text void f() { t.setRange(\"a\", \"z\"); }" 'Only a number has a range'
refused "$text void f() { t.setFailSafe(\"off\", 1000); }" 'a bool has a fail-safe'
refused 'vreg::Event<int, 1> e(node, 0, "e");' 'room for 2 to 1000'
refused 'vreg::Event<int, 1001> e(node, 0, "e");' 'room for 2 to 1000'
refused 'vreg::StoredRegister<bool> s(node, 0, "s", "unit");' 'needs an initial value'
refused 'vreg::StoredRegister<int> s(node, 0, "s", 1); void f() { s.setFailSafe(0, 1000); }' 'deleted function'
echo 'Each misuse is refused at compile time.'
