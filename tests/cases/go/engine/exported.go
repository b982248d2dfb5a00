// threat-model: library
package thumbnails

import (
	"fmt"
	"os/exec"
)

func Convert(name string, width int) {
	exec.Command("sh", "-c", "convert "+name).Run()                  // finds: command-injection
	exec.Command("sh", "-c", fmt.Sprint("convert -w ", width)).Run() // safe: command-injection
}

func convert(name string) {
	exec.Command("sh", "-c", "convert "+name).Run() // safe: command-injection
}
