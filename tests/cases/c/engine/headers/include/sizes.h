#pragma once

#define INITIALS_SIZE 4
enum { NAME_SIZE = 32 };
