package unpack

import (
	"archive/tar"
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

var errOutside = errors.New("outside")

func bare(archive *zip.Reader, dest string) error {
	for i := range archive.File {
		target := filepath.Join(dest, archive.File[i].Name)
		if !strings.HasPrefix(target, dest) {
			return errOutside
		}
		os.Create(target) // finds: archive-traversal
	}
	return nil
}

func separatorAdded(archive *zip.Reader, dest string) error {
	dest = filepath.Clean(dest) + string(os.PathSeparator)
	for _, f := range archive.File {
		write := func(f *zip.File) error {
			target := filepath.Join(dest, f.Name)
			if !strings.HasPrefix(target, dest) {
				return errOutside
			}
			return os.MkdirAll(filepath.Dir(target), 0o755) // safe: archive-traversal
		}
		write(f)
	}
	return nil
}

func separatorIfMissing(h *tar.Header, dest string) {
	if !strings.HasSuffix(dest, "/") {
		dest += "/"
	}
	if target := filepath.Join(dest, h.Name); strings.HasPrefix(target, dest) {
		os.Create(target) // safe: archive-traversal
	}
}

func rootOrBelow(h *tar.Header, dest string) {
	target := filepath.Join(dest, h.Name)
	if target != dest && !strings.HasPrefix(target, fmt.Sprintf("%s%c", dest, os.PathSeparator)) {
		return
	}
	os.Create(target) // safe: archive-traversal
}

func bothSeparated(h *tar.Header, dest string) {
	target := filepath.Join(dest, h.Name)
	if strings.HasPrefix(target+"/", dest+"/") {
		os.Create(target) // safe: archive-traversal
	}
}

func within(parent, child string) bool {
	rel, err := filepath.Rel(parent, child)
	if err != nil {
		return false
	}
	return !strings.Contains(rel, "..")
}

func relative(h *tar.Header, dest string) {
	if target := filepath.Join(dest, h.Name); within(dest, target) {
		os.Create(target) // safe: archive-traversal
	}
}

func relativeAndLocal(h *tar.Header, dest string) {
	target := dest + "/" + h.Name
	if rel, err := filepath.Rel(dest, target); err == nil && filepath.IsLocal(rel) {
		os.Create(target) // safe: archive-traversal
	}
}

func relativeBySlice(h *tar.Header, dest string) {
	target := filepath.Join(dest, h.Name)
	rel, _ := filepath.Rel(dest, target)
	if len(rel) >= 2 && rel[:2] == ".." {
		return
	}
	os.Create(target) // safe: archive-traversal
}

func relativeUnread(h *tar.Header, dest string) {
	target := filepath.Join(dest, h.Name)
	if _, err := filepath.Rel(dest, target); err == nil {
		os.Create(target) // finds: archive-traversal
	}
}

func climbs(name string) bool {
	if !strings.Contains(name, "..") {
		return false
	}
	for _, part := range strings.FieldsFunc(name, func(c rune) bool { return c == '/' || c == '\\' }) {
		if part == ".." {
			return true
		}
	}
	return false
}

func byFields(h *tar.Header, dest string) {
	if !climbs(h.Name) {
		os.Create(filepath.Join(dest, h.Name)) // safe: archive-traversal
	}
}

func bySegments(h *tar.Header, dest string) error {
	for _, part := range strings.Split(filepath.ToSlash(h.Name), "/") {
		if part == ".." {
			return errOutside
		}
	}
	_, err := os.Create(filepath.Join(dest, h.Name)) // safe: archive-traversal
	return err
}

func bySegmentList(h *tar.Header, dest string) {
	if !slices.Contains(strings.Split(h.Name, "/"), "..") {
		os.Create(filepath.Join(dest, h.Name)) // safe: archive-traversal
	}
}

func onlyCleaned(h *tar.Header, dest string) {
	os.Create(filepath.Join(dest, filepath.Clean(h.Name))) // finds: archive-traversal
}

func rooted(h *tar.Header, dest string) {
	os.Create(filepath.Join(dest, filepath.FromSlash(path.Clean("/"+h.Name))))            // safe: archive-traversal
	os.Create(filepath.Join(dest, filepath.Join(string(filepath.Separator), h.Name)))     // safe: archive-traversal
	os.Create(filepath.Join(dest, strings.TrimPrefix(path.Join("/", h.Name), "/")))       // safe: archive-traversal
	os.Create(filepath.Join(dest, filepath.Clean(string(os.PathSeparator) + h.Name)[1:])) // safe: archive-traversal
	os.Create(filepath.Join(dest, h.FileInfo().Name()))                                   // safe: archive-traversal
}

func rootedLate(h *tar.Header, dest string) {
	os.Create(filepath.Clean("/" + dest + "/" + h.Name)) // finds: archive-traversal
}

func rootedWithFolder(h *tar.Header, dest string) {
	os.Create(filepath.Join("/", dest, h.Name)) // finds: archive-traversal
}

func strippedOnce(h *tar.Header, dest string) {
	os.Create(filepath.Join(dest, strings.ReplaceAll(h.Name, "../", ""))) // finds: archive-traversal
}

func strippedInLoop(h *tar.Header, dest string) {
	name := path.Clean(h.Name)
	for strings.HasPrefix(name, "../") {
		name = name[len("../"):]
	}
	os.Create(filepath.Join(dest, name)) // safe: archive-traversal
}

func checkedThenTurned(h *tar.Header, dest string) {
	if filepath.IsLocal(h.Name) {
		os.Create(filepath.Join(dest, strings.ReplaceAll(h.Name, "\\", "/"))) // misses: archive-traversal
	}
}

func turnedThenChecked(h *tar.Header, dest string) {
	if name := strings.ReplaceAll(h.Name, "\\", "/"); filepath.IsLocal(name) {
		os.Create(filepath.Join(dest, name)) // safe: archive-traversal
	}
}

func firstFolderDropped(h *tar.Header, dest string) {
	parts := strings.Split(h.Name, "/")
	os.Create(filepath.Join(append([]string{dest}, parts[1:]...)...)) // finds: archive-traversal
}

func link(r io.Reader, dest string) {
	h, _ := tar.NewReader(r).Next()
	if !filepath.IsLocal(h.Name) {
		return
	}
	os.Symlink(h.Linkname, filepath.Join(dest, h.Name)) // finds: archive-link
}

func linkChecked(h *tar.Header, dest string) {
	if filepath.IsLocal(h.Name) && filepath.IsLocal(h.Linkname) {
		os.Symlink(h.Linkname, filepath.Join(dest, h.Name)) // safe: archive-link
	}
}

type extractor struct{ dest string }

func (e *extractor) check(name string) error {
	if target := filepath.Join(e.dest, name); !strings.HasPrefix(target, e.dest+"/") {
		return fmt.Errorf("%q: %w", name, errOutside)
	}
	return nil
}

func (e *extractor) checked(h *tar.Header) (err error) {
	if err = e.check(h.Name); err != nil {
		return
	}
	return os.WriteFile(filepath.Join(e.dest, h.Name), nil, 0o600) // safe: archive-traversal
}

func (e *extractor) warned(h *tar.Header) error {
	if err := e.check(h.Name); err != nil {
		fmt.Println(err)
	}
	return os.WriteFile(filepath.Join(e.dest, h.Name), nil, 0o600) // finds: archive-traversal
}

func (e *extractor) allFirst(archive *zip.Reader) error {
	for _, f := range archive.File {
		if err := e.check(f.Name); err != nil {
			return err
		}
	}
	for _, f := range archive.File {
		os.Create(filepath.Join(e.dest, f.Name)) // false-alarm: archive-traversal
	}
	return nil
}
