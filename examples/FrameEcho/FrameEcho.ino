// FrameLink alone: checked frames with no keys and no encryption. Each good frame is sent back, and
// a damaged one is dropped.
//
// Wiring: any Arduino board, with its Serial port joined to a computer at 115200 baud.
//
// From a terminal that sends hex, try "Hi" under command 0x80:  F5 56 80 02 00 48 69 F6 52 5E A7

#include <FrameLink.h>

vreg::FrameLink frames(Serial);

void setup() {
  Serial.begin(115200);
  frames.traceTo(Serial);  // Shows the checks that each frame passes. Text never starts a frame.
}

void loop() {
  vreg::Frame frame;
  if (frames.receive(frame)) frames.send(frame.command, frame.data, frame.length);
}
