"""CMakeLists.txt does not name this file. The build learns of it from the depfile."""

GLANCE_DEGREES = 40
