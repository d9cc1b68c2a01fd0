// A string of the sketch's, copied to the heap, where PubSubClient also keeps its buffer.
#pragma once

#include <stdlib.h>
#include <string.h>

namespace vreg {
namespace detail {

class CopiedText {
 public:
  CopiedText() = default;
  CopiedText(const CopiedText&) = delete;
  CopiedText& operator=(const CopiedText&) = delete;
  ~CopiedText() { free(copy_); }

  /// Returns the copy, which lasts until the next call. Null if `text` is null or empty, or if
  /// there is no memory for it.
  const char* set(const char* text) {
    const size_t size = text && *text ? strlen(text) + 1 : 0;
    free(copy_);
    copy_ = size > 0 ? static_cast<char*>(malloc(size)) : nullptr;
    lost_ = size > 0 && !copy_;
    if (copy_) memcpy(copy_, text, size);
    return copy_;
  }

  /// Whether there was no memory for the last text.
  bool lost() const { return lost_; }

 private:
  char* copy_ = nullptr;
  bool lost_ = false;
};

}  // namespace detail
}  // namespace vreg
