// threat-model: library
package probe

import "os/exec"

type Options struct{ Host string }

type Pinger struct {
	options Options
	flags   string
}

func NewPinger(options Options) (*Pinger, error) {
	return &Pinger{options: options, flags: "-c 1"}, nil
}

func (p *Pinger) Ping() {
	exec.Command("sh", "-c", "ping "+p.options.Host)     // finds: command-injection
	exec.Command("sh", "-c", "ping "+p.flags+" gateway") // safe: command-injection
}
