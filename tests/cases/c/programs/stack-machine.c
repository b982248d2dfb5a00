/* Runs a program of two-byte instructions from standard input. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define DEPTH 32
#define REGISTERS 16

enum opcode { OP_HALT, OP_PUSH, OP_AND, OP_DIV, OP_MOD, OP_LOAD, OP_STORE, OP_PRINT, OP_COUNT };

static const char *const op_names[OP_COUNT] = {"halt", "push", "and", "div", "mod", "load", "store", "print"};

static uint32_t stack[DEPTH];
static int top;
static uint32_t registers[REGISTERS];

_Noreturn static void trap(const char *why) {
  fprintf(stderr, "trap: %s\n", why);
  exit(2);
}

static void push(uint32_t value) {
  if (top >= DEPTH) trap("stack full");
  stack[top++] = value; // safe: buffer-overflow
}

static uint32_t pop(void) {
  if (top <= 0) trap("stack empty");
  return stack[--top]; // safe: buffer-underread
}

static int step(uint8_t op, uint8_t operand) {
  uint32_t value;

  switch (op) {
  case OP_HALT:
    return 0;
  case OP_PUSH:
    value = operand;
    break;
  case OP_AND:
    value = pop();
    value &= pop();
    break;
  case OP_DIV:
    if (!operand) trap("division by zero");
    value = pop() / operand; // safe: division-by-zero
    break;
  case OP_MOD:
    value = pop() % operand; // finds: division-by-zero
    break;
  case OP_LOAD:
    value = registers[operand & (REGISTERS - 1)]; // safe: buffer-overread
    break;
  case OP_STORE:
    registers[operand] = pop(); // finds: buffer-overflow
    return 1;
  case OP_PRINT:
    printf("%u\n", pop());
    return 1;
  default:
    trap("unknown instruction");
  }
  push(value); // safe: uninitialised-use
  return 1;
}

int main(void) {
  uint8_t code[512];
  size_t size = fread(code, 1, sizeof code, stdin);
  int tracing = getenv("TRACE") != NULL;

  for (size_t pc = 0; pc + 1 < size; pc += 2) {
    uint8_t op = code[pc];
    if (tracing && op < OP_COUNT) puts(op_names[op]); // safe: buffer-overread
    if (!step(op, code[pc + 1])) break; // safe: buffer-overread, uninitialised-use
  }
  return 0;
}
