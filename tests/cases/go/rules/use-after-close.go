package main

import (
	"os"
)

func early(line string) {
	file, _ := os.Create("journal.txt")
	file.Close()
	file.WriteString(line) // finds: use-after-close
}

func deferred(line string) {
	file, _ := os.Create("journal.txt")
	defer file.Close()
	file.WriteString(line) // safe: use-after-close
}
