// A library with most of what C++ puts in a symbol table. VERSION changes every answer.
#include <stdexcept>
#include <vector>

struct Shape {
  virtual ~Shape();
  virtual int area() const = 0;
  virtual int version() const { return VERSION; }
};

struct Square : Shape {
  explicit Square(int side);
  int area() const override;
  int side;
};

template <class T> struct Box {
  __attribute__((noinline)) explicit Box(T value) : value(value * VERSION) {}
  T value;
};
extern template struct Box<int>;

template <class T> __attribute__((noinline)) T scaled(T value) { return value * VERSION; }

struct Failure : std::runtime_error {
  Failure() : std::runtime_error("failure") {}
  int code = 7 * VERSION;
};

int seed();
inline int &calls() {
  static int count = seed();
  return count;
}
inline int started = seed();
extern thread_local int depth;

Shape *make_square(int side);
void fail();
