// threat-model: library
package kit

import (
	"context"
	"database/sql"
	"fmt"
	"html"
	"html/template"
	"io"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

type Repo struct {
	Remote string
	Branch string
	Depth  int
	dir    string
}

func (r *Repo) run(args ...string) error {
	return exec.Command("git", args...).Run() // misses: argument-injection
}

func (r *Repo) Clone() error { return r.run("clone", r.Remote, r.dir) }

func (r *Repo) runAfterDashes(args ...string) error {
	return exec.Command("git", args...).Run() // safe: argument-injection
}

func (r *Repo) CloneAfterDashes() error { return r.runAfterDashes("clone", "--", r.Remote, r.dir) }

func Log(ctx context.Context, revision string, count int) {
	args := []string{"log"}
	if count > 0 {
		args = append(args, "-n", strconv.Itoa(count))
	}
	exec.CommandContext(ctx, "git", append(args, revision)...)                        // finds: argument-injection
	exec.CommandContext(ctx, "git", append(args, "--", revision)...)                  // safe: argument-injection
	exec.CommandContext(ctx, "git", "log", "--end-of-options", revision)              // safe: argument-injection
	exec.CommandContext(ctx, "git", "log", revision, "--")                            // finds: argument-injection
	exec.CommandContext(ctx, "git", "log", "-n", strconv.Itoa(count), "--", revision) // safe: argument-injection
	exec.CommandContext(ctx, "git", "log", "--author="+revision)                      // safe: argument-injection
	exec.CommandContext(ctx, "git", "commit", "-m", revision)                         // safe: argument-injection
	if !strings.HasPrefix(revision, "-") {
		exec.CommandContext(ctx, "git", "log", revision) // safe: argument-injection
	}
}

func Add(paths ...string) error {
	for _, each := range paths {
		if strings.HasPrefix(each, "-") {
			return fmt.Errorf("bad path %q", each)
		}
	}
	return exec.Command("git", append([]string{"add"}, paths...)...).Run() // safe: argument-injection
}

type Options struct{ Host string }

type Pinger struct{ options Options }

func NewPinger(options Options) *Pinger { return &Pinger{options: options} }

func (p *Pinger) Ping() {
	exec.Command("sh", "-c", "ping "+p.options.Host) // finds: command-injection
}

func quote(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

func Show(name string) {
	exec.Command("sh", "-c", fmt.Sprintf("cat %q", name))    // finds: command-injection
	exec.Command("sh", "-c", "cat "+strconv.Quote(name))     // finds: command-injection
	exec.Command("sh", "-c", "cat "+html.EscapeString(name)) // finds: command-injection
	exec.Command("sh", "-c", "cat "+quote(name))             // safe: command-injection
	exec.Command("sh", "-c", `cat -- "$1"`, "sh", name)      // safe: command-injection
	exec.Command("sudo", "sh", "-c", "cat "+name)            // finds: command-injection
}

var column = regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_]*$`)

func identifier(name string) string { return `"` + strings.Replace(name, `"`, `""`, -1) + `"` }

func Sorted(db *sql.DB, by string, limit int, ids []int64) {
	db.Query("SELECT a FROM t ORDER BY " + by)                                                            // finds: sql-injection
	db.Query(`SELECT a FROM t ORDER BY "` + by + `"`)                                                     // finds: sql-injection
	db.Query("SELECT a FROM t ORDER BY " + identifier(by))                                                // safe: sql-injection
	db.Query("SELECT a FROM t ORDER BY `" + strings.ReplaceAll(by, "`", "``") + "`")                      // safe: sql-injection
	db.Query("SELECT a FROM t ORDER BY " + strings.ReplaceAll(by, "'", "''"))                             // finds: sql-injection
	db.Query("SELECT a FROM t WHERE b = '" + strings.NewReplacer("'", "''", `\`, `\\`).Replace(by) + "'") // safe: sql-injection
	db.Query(fmt.Sprintf("SELECT a FROM t LIMIT %v", limit))                                              // safe: sql-injection
	db.Query(fmt.Sprintf("SELECT a FROM t WHERE id = %v", ids[0]))                                        // safe: sql-injection
	db.Query("SELECT a FROM t WHERE id IN (?" + strings.Repeat(",?", len(ids)-1) + ")")                   // safe: sql-injection
	if column.MatchString(by) {
		db.Query("SELECT a FROM t ORDER BY " + by) // safe: sql-injection
	}
}

func Link(title string) template.HTML {
	return template.HTML("<b>" + title + "</b>") // finds: xss
}

func EscapedLink(title string) template.HTML {
	return template.HTML("<b>" + template.HTMLEscapeString(title) + "</b>") // safe: xss
}

func Trusted(markup template.HTML) template.HTML {
	return template.HTML("<b>" + markup + "</b>") // false-alarm: xss
}

func Heading(w io.Writer, title string) {
	fmt.Fprintf(w, "<h1>%s</h1>", title)                    // finds: xss
	fmt.Fprintf(w, "<h1>%s</h1>", html.EscapeString(title)) // safe: xss
	fmt.Fprintf(w, "# %s\n", title)                         // safe: xss
}
