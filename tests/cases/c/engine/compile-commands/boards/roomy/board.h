#define PIN_COUNT 40
