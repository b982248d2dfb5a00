package files

import (
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/afero"
)

type server struct {
	root string
	disk afero.Fs
}

func (s *server) plain(w http.ResponseWriter, r *http.Request) {
	os.Open(path.Join(s.root, r.URL.Path))                                        // finds: path-traversal
	os.Open(path.Join(s.root, path.Clean(r.URL.Path)))                            // safe: path-traversal
	os.Open(path.Join(s.root, path.Clean(strings.TrimPrefix(r.URL.Path, "/s/")))) // finds: path-traversal
	os.Open(path.Join(s.root, r.URL.Path[len("/s/"):]))                           // finds: path-traversal
	http.Dir(s.root).Open(r.URL.Path)                                             // safe: path-traversal
	fs.ReadFile(os.DirFS(s.root), r.FormValue("f"))                               // safe: path-traversal
	afero.ReadFile(afero.NewOsFs(), path.Join(s.root, r.FormValue("f")))          // finds: path-traversal
	afero.ReadFile(afero.NewBasePathFs(s.disk, s.root), r.FormValue("f"))         // safe: path-traversal
}

func (s *server) slashFirst(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("f")
	if !strings.HasPrefix(name, "/") {
		name = "/" + name
	}
	os.Open(s.root + path.Clean(name)) // safe: path-traversal
}

func (s *server) decodedLate(w http.ResponseWriter, r *http.Request) {
	name, _ := url.PathUnescape(path.Clean("/" + r.FormValue("f")))
	os.Open(filepath.Join(s.root, name)) // finds: path-traversal
	first, _ := url.PathUnescape(r.FormValue("f"))
	os.Open(filepath.Join(s.root, path.Clean("/"+first))) // safe: path-traversal
}

func (s *server) uncleaned(w http.ResponseWriter, r *http.Request) {
	name := s.root + "/" + r.FormValue("f")
	if strings.HasPrefix(name, s.root+"/") {
		os.Open(name) // finds: path-traversal
	}
}

func (s *server) unchangedByCleaning(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("f")
	if path.Clean(name) != name {
		return
	}
	os.Open(filepath.Join(s.root, name)) // finds: path-traversal
	if strings.HasPrefix(name, "..") {
		return
	}
	os.Open(filepath.Join(s.root, name)) // false-alarm: path-traversal
}

func (s *server) byExtension(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("f")
	if filepath.Ext(name) == ".txt" {
		os.Open(filepath.Join(s.root, name)) // finds: path-traversal
	}
	if full := filepath.Join(s.root, name); filepath.Dir(full) == s.root {
		os.Open(full) // safe: path-traversal
	}
	if !strings.ContainsRune(name, os.PathSeparator) {
		os.Open(filepath.Join(s.root, name)) // safe: path-traversal
	}
	if dir, _ := filepath.Split(name); dir == "" {
		os.Open(filepath.Join(s.root, name)) // safe: path-traversal
	}
	if strings.Count(name, "/") == 0 {
		os.Open(filepath.Join(s.root, name)) // safe: path-traversal
	}
	if !filepath.IsAbs(name) {
		os.Open(filepath.Join(s.root, name)) // finds: path-traversal
	}
}

var identifier = regexp.MustCompile(`^[\w-]+$`)

func plainName(name string) bool {
	for i := 0; i < len(name); i++ {
		c := name[i]
		if !(c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || c == '_') {
			return false
		}
	}
	return true
}

func plainRunes(name string) bool {
	for _, c := range name {
		switch {
		case 'a' <= c && c <= 'z', '0' <= c && c <= '9':
		default:
			return false
		}
	}
	return true
}

func forbidden(name string) bool {
	for _, bad := range []string{"..", "/", "\\"} {
		if strings.Contains(name, bad) {
			return true
		}
	}
	return false
}

func (s *server) byCharacters(w http.ResponseWriter, r *http.Request) {
	cookie, _ := r.Cookie("session")
	id := cookie.Value
	os.Remove(path.Join(s.root, string(id[0]), id)) // finds: path-traversal
	if identifier.MatchString(id) {
		os.Remove(path.Join(s.root, string(id[0]), id)) // safe: path-traversal
	}
	if plainName(id) {
		os.Remove(path.Join(s.root, id)) // safe: path-traversal
	}
	if plainRunes(id) {
		os.Remove(path.Join(s.root, id)) // safe: path-traversal
	}
	if !forbidden(id) {
		os.Remove(path.Join(s.root, id)) // safe: path-traversal
	}
	if strings.IndexFunc(id, func(c rune) bool { return c < 'a' || c > 'z' }) < 0 {
		os.Remove(path.Join(s.root, id)) // false-alarm: path-traversal
	}
	if !strings.ContainsFunc(id, func(c rune) bool { return c == ' ' }) {
		os.Remove(path.Join(s.root, id)) // finds: path-traversal
	}
}

func (s *server) replaced(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("f")
	os.Open(filepath.Join(s.root, strings.NewReplacer("/", "_", "\\", "_").Replace(name))) // safe: path-traversal
	os.Open(filepath.Join(s.root, strings.NewReplacer("\\", "/").Replace(name)))           // finds: path-traversal
	os.Open(filepath.Join(s.root, name[strings.LastIndex(name, "/")+1:]))                  // safe: path-traversal
	parts := strings.Split(name, "/")
	os.Open(filepath.Join(s.root, parts[len(parts)-1])) // safe: path-traversal
	for strings.Contains(name, "../") {
		name = strings.ReplaceAll(name, "../", "")
	}
	os.Open(filepath.Join(s.root, name)) // safe: path-traversal
}
