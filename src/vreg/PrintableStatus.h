// A status code that prints as a sentence.
#pragma once

#include <Arduino.h>

namespace vreg {
namespace detail {

using DetailPrinter = size_t (*)(Print& out, uint8_t detail);

/// `Codes` supplies `enum Code`, `const char* sentence(Code)` and `bool isGood(Code)`.
/// The sentences are linked only into a sketch that keeps or prints a status.
template <typename Codes>
class PrintableStatus : public Codes, public Printable {
 public:
  using Code = typename Codes::Code;

  PrintableStatus(Code code = Code()) : code_(code) {}

  /// A status that `printDetail` adds to when it is printed. Only a caller of this links that code.
  PrintableStatus(Code code, DetailPrinter printDetail, uint8_t detail)
      : code_(code), detail_(detail), printDetail_(printDetail) {}

  Code code() const { return code_; }

  /// The sentence, which lives as long as the program.
  const char* c_str() const { return Codes::sentence(code_); }

  /// False if something needs mending.
  explicit operator bool() const { return Codes::isGood(code_); }

  bool operator==(const PrintableStatus& other) const { return code_ == other.code_; }
  bool operator!=(const PrintableStatus& other) const { return code_ != other.code_; }

  size_t printTo(Print& out) const override {
    size_t size = out.print(c_str());
    if (printDetail_) size += printDetail_(out, detail_);
    return size;
  }

 private:
  Code code_;
  uint8_t detail_ = 0;
  DetailPrinter printDetail_ = nullptr;
};

}  // namespace detail
}  // namespace vreg
