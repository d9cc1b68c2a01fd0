#include "Limits.h"

namespace vreg {
namespace detail {
namespace {

constexpr int kMostDigits = 9;

/// Goes through a list of labels, and gives each one's value.
class LabelValues {
 public:
  explicit LabelValues(const char* list) : next_(list) {}

  /// False at the end, or at a mistake.
  bool advance() {
    if (!next_) return false;
    skipSpaces();
    const size_t length = strcspn(next_, ",=");
    next_ += length;
    value++;
    if (length == 0 || (*next_ == '=' && !readNumber())) return false;
    if (*next_ != ',' && *next_ != '\0') return false;
    next_ = *next_ ? next_ + 1 : nullptr;
    return true;
  }

  bool atEnd() const { return !next_; }

  int32_t value = -1;

 private:
  void skipSpaces() {
    while (*next_ == ' ') next_++;
  }

  bool readNumber() {
    next_++;
    skipSpaces();
    const bool negative = *next_ == '-';
    if (negative) next_++;
    int digits = 0;
    for (value = 0; *next_ >= '0' && *next_ <= '9' && digits < kMostDigits; digits++) {
      value = value * 10 + (*next_++ - '0');
    }
    if (negative) value = -value;
    skipSpaces();
    return digits > 0;
  }

  const char* next_;
};

bool fits(int32_t value, Shape shape) {
  if (shape.kind == Shape::Boolean) return value == 0 || value == 1;
  const bool isSigned = shape.kind == Shape::Signed;
  if (value < 0 && !isSigned) return false;
  return shape.size > 2 || (value < 0 ? ~value : value) >> (8 * shape.size - isSigned) == 0;
}

}  // namespace

Status::Code Labels::begin(Channel& /*channel*/) {
  LabelValues labels(text_);
  while (labels.advance()) {
    if (!fits(labels.value, owner().shape())) return Status::BadSetting;
  }
  return labels.atEnd() ? Status::Ok : Status::BadSetting;
}

Outcome Labels::admit(Span bytes, const char*& refusal) {
  int64_t value = 0;
  uint64_t magnitude = 0;
  const bool isSigned = owner().shape().kind == Shape::Signed;
  if (!Codec<int64_t>::decode(value, bytes)) return Outcome::BadValue;
  Codec<uint64_t>::decode(magnitude, bytes);
  const Shape shape = owner().shape();
  if (bytes.size > shape.size || (shape.kind == Shape::Boolean && magnitude > 1)) {
    return Outcome::BadValue;
  }
  for (LabelValues labels(text_); labels.advance();) {
    if (isSigned ? value == labels.value : magnitude == static_cast<uint64_t>(labels.value)) {
      return Outcome::Done;
    }
  }
  refusal = "the value has no label";
  return Outcome::Refused;
}

}  // namespace detail
}  // namespace vreg
