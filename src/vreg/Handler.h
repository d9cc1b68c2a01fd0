// A sketch's callback: a function, or a lambda with a context of its own. It uses no heap.
#pragma once

#include <string.h>

#include "Traits.h"

namespace vreg {
namespace detail {

/// In sizeof, test() gives 1 for an argument that converts to `To`.
template <typename To>
struct Conversion {
  static char test(To);
  static long test(...);
};

template <typename... Arguments>
class Handler {
 public:
  using Function = void (*)(Arguments...);

  /// Leaves a template out unless `T` is an object that cannot stand for a plain function.
  template <typename T>
  using IfClosure = EnableIf<isClass<T>() && sizeof(Conversion<Function>::test(any<T>())) != 1>;

  void setFunction(Function function) {
    setClosure(function);
    if (!function) call_ = nullptr;
  }

  template <typename Closure>
  void setClosure(const Closure& closure) {
    static_assert(sizeof closure <= sizeof state_ && isCopiedAsBytes<Closure>(),
                  "A handler can capture one thing: this, a reference or a small number. For "
                  "more, capture a reference to a struct");
    memcpy(state_, &closure, sizeof closure);
    call_ = call<Closure>;
  }

  /// Does nothing if no handler is set.
  void operator()(Arguments... arguments) {
    if (call_) call_(state_, arguments...);
  }

 private:
  template <typename Closure>
  static void call(void* state, Arguments... arguments) {
    (*static_cast<Closure*>(state))(arguments...);
  }

  void (*call_)(void* state, Arguments...) = nullptr;
  alignas(void*) unsigned char state_[sizeof(void*)];
};

}  // namespace detail
}  // namespace vreg
