# Reading the libraries' headers would take half of a build. The paths start at a folder below.
core_pch = '../../build-aux/pch/core.h'
toolkit_pch = '../../build-aux/pch/toolkit.h'

# Each folder is a library that may use only those before it.
subdir('base')
subdir('expr')
subdir('model')
subdir('causality')
subdir('solve')
subdir('tape')
subdir('fmu')
subdir('derive')
subdir('run')
subdir('realtime')
subdir('controller')
subdir('analysis')
subdir('equations')
subdir('exchange')
subdir('draw')
subdir('cli')
subdir('app')
