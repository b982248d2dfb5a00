package disk

import (
	"os"
)

func Remove(name string) {
	os.Remove(name) // finds: path-traversal
}
