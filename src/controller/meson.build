# A separate program, on libc alone: the other end of a real-time link.
controller = executable(
  'halfarrow-motor-controller',
  'motor-controller.c',
  '../realtime/link-frame.c',
  '../realtime/cable.c',
  '../realtime/cable-open.c',
  include_directories: includes,
  install: true,
)
