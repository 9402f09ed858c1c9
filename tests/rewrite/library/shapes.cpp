#include "shapes.h"

// Its constructors share a comdat that is named after no symbol.
template struct Box<int>;

thread_local int depth = seed();

Shape::~Shape() {}
Square::Square(int side) : side(side) { ++calls(); }
int Square::area() const { return scaled(side * side); }
Shape *make_square(int side) { return new Square(side); }
