// A register as the node sees it, whatever its type.
#pragma once

#include "Codec.h"

namespace vreg {

class NodeBase;

enum Access : uint8_t { ReadOnly, Writable };

namespace detail {

/// How a request ended, as the Results record has it.
enum class Outcome : uint8_t {
  Done,
  Refused,
  Expired,
  Unsupported,
  NoSuchRegister,
  NotWritable,
  BadValue,
};

class Register {
 public:
  Register(const Register&) = delete;
  Register& operator=(const Register&) = delete;

  /// Makes a reading of the current value now, whatever the interval and the dead band. If the
  /// assignment just before it has made one, since the last update(), that one is it.
  void publish();

  /// The least time between two readings that assignments cause: 100 ms by default. A change that
  /// comes sooner is sent when the time is up, with the value that the register has then.
  void setInterval(uint32_t milliseconds) { interval_ = milliseconds; }

 protected:
  Register(NodeBase& owner, int id, const char* name, const char* unit, Access access, Shape shape);
  ~Register();

  /// Says that the sketch has assigned a value, and whether that differs from the last reading.
  void assigned(bool isNews);
  void assignedTooLong();

  uint8_t id() const { return id_; }
  bool hasNews() const { return changed_; }

 private:
  friend class RegisterList;
  friend class Reporter;
  friend class RequestHandler;

  uint8_t expectedSeal() const;
  bool isLive() const;

  virtual Span encoded() const = 0;
  virtual void noteReading() = 0;
  virtual Outcome write(Span value, const char*& refusal) = 0;

  NodeBase* node_;
  Register* next_ = nullptr;
  const char* name_;
  const char* unit_;
  uint32_t interval_ = 100;
  uint32_t reportedAt_ = 0;
  uint32_t lastSequence_ = 0;
  uint8_t id_;
  uint8_t seal_;  // Shows whether something has written over the pointers above.
  Shape shape_;
  bool badId_ : 1;
  bool writable_ : 1;
  bool claimed_ : 1;   // Its node has begun.
  bool reported_ : 1;  // It has had a reading.
  bool changed_ : 1;   // It gets a reading when its interval is up.
  bool owed_ : 1;      // It gets a reading when the outbox has room.
  bool fresh_ : 1;     // Its last reading was made by its last assignment.
  bool tooLong_ : 1;   // The last assignment was turned down.
};

}  // namespace detail
}  // namespace vreg
