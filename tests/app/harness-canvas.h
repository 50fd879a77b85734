/* For tests that draw: one open model at a time, with its canvas. */
#pragma once

#include "harness.h"

#include "app/canvas.h"

/* Of the model that was opened last. */
extern HaWindow *window;
extern HaCanvas *canvas;

/* Closes any other. */
void open_model(const char *text);
HaSession *session(void);
HaDocument *document(void);
HaScene *scene(void);
bool has_text(const char *part);
void assert_holds(const char *part);
/* It must exist. */
const HaNode *node(const char *name);

/* Places are the canvas's own. */
HaPoint place_of(const char *name);
void click_at(HaPoint at);
void drag(HaPoint from, HaPoint to);
/* Waits for a label, such as that of a menu's item, and clicks it. */
void choose(const char *label);
