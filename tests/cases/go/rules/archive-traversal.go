package main

import (
	"archive/tar"
	"archive/zip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/cyphar/filepath-securejoin"
)

func unzip(archive *zip.Reader, folder string) {
	for _, member := range archive.File {
		os.Create(filepath.Join(folder, member.Name)) // finds: archive-traversal
	}
}

func unzipInside(archive *zip.Reader, folder string) error {
	for _, member := range archive.File {
		target := filepath.Join(folder, member.Name)
		if !strings.HasPrefix(target, filepath.Clean(folder)+string(filepath.Separator)) {
			return fmt.Errorf("%s leaves the folder", member.Name)
		}
		os.Create(target) // safe: archive-traversal
	}
	return nil
}

func untar(packed io.Reader, folder string) {
	archive := tar.NewReader(packed)
	for {
		header, err := archive.Next()
		if err != nil {
			break
		}
		os.MkdirAll(folder+"/"+header.Name, 0o755) // finds: archive-traversal
		target, _ := securejoin.SecureJoin(folder, header.Name)
		os.MkdirAll(target, 0o755) // safe: archive-traversal
	}
}
