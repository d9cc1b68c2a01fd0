#!/bin/sh
# Runs an image in QEMU: run.sh CORE IMAGE [QEMU OPTIONS], such as `-serial stdio` for the UART.
set -eu

case "${1-}" in
  m0plus) machine=microbit ;; # A Cortex-M0, which has the same instructions.
  m3) machine=netduino2 ;;
  m4) machine=netduinoplus2 ;;
  *)
    echo "Usage: $0 m0plus|m3|m4 IMAGE [QEMU OPTIONS]" >&2
    exit 2
    ;;
esac
image=$2
shift 2
exec qemu-system-arm -machine "$machine" -nodefaults -display none \
  -semihosting-config enable=on,target=native -kernel "$image" "$@"
