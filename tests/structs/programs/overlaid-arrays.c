/* A struct that shares a `void *` keeps a pointer into its own array, which the other could move as a number. */
#include "common.h"
struct no_stream { char kind; void *state; int total; };
struct no_reader { struct no_stream *owner; char text[8]; char *next; }; struct no_writer { struct no_stream *owner; long count, more; };
/* The other struct has a pointer there too, from which the program steps back to the first field. */
struct no_item BODY;
struct no_text { void *item; float f; char *cursor; char text[8]; }; struct no_view { void *item; int n; char *cursor; };
/* It has a number there, by which the program moves the pointer. */
struct no_reached BODY;
struct no_line { void *item; char *cursor; char text[8]; }; struct no_counter { void *item; size_t cursor; };
int main(int argc, char **argv) {
  struct no_stream s = {1, 0, 5};
  struct no_reader *r = calloc(1, sizeof *r); r->owner = &s; r->next = r->text; s.state = r;
  SHOW(((struct no_writer *)s.state)->owner->total + *((struct no_reader *)s.state)->next + s.kind);
  struct no_item item; FILL(item);
  struct no_text *t = calloc(1, sizeof *t); t->item = &item; t->cursor = t->text;
  SHOW((*(char **)(((struct no_view *)t)->cursor - offsetof(struct no_text, text)))[7 + argc]);
  struct no_reached reached; FILL(reached);
  struct no_line *l = calloc(1, sizeof *l); l->item = &reached; l->cursor = l->text;
  ((struct no_counter *)l)->cursor -= offsetof(struct no_line, text); SHOW((*(char **)l->cursor)[7 + argc]);
}
