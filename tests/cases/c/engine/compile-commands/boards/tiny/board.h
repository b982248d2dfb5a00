#define PIN_COUNT 8
