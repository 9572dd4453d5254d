// options: -T lib_6_6
struct Never;
float takes(Never never);
float defined(Never never) { return 0; }  // error: incomplete-type

struct Late;
Late make();
struct Late { float value; };
int make() { return 0; }  // error: conflicting-declaration

struct Outer {
  struct Inner {
    float declared(Outer outer);
    Outer copied(Outer outer) { return outer; }
    template <typename T> T scaled() { return kScale; }
    Outer field;  // error: incomplete-type
  };
  typedef Outer Pair[2];
  float value;
  float first(Pair pair) { return pair[0].value; }
  static const float kScale = 2;
  static const float kTooEarly = later();  // error: undeclared-name
  static float later() { return 1; }
};
float Outer::Inner::declared(Outer outer) { return outer.value; }
