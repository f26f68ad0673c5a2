package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

// A measurement is one run of a program.
type measurement struct {
	took, cpu time.Duration
	// peakBytes is 0 where it is unknown.
	peakBytes   int64
	output, log string
}

// A runner starts programs that end with the benchmark, and leave no files outside scratch.
type runner struct {
	ctx     context.Context
	scratch string
}

func (r runner) measure(program string, args ...string) (measurement, error) {
	var output, log bytes.Buffer
	command := exec.CommandContext(r.ctx, program, args...)
	command.Stdout, command.Stderr = &output, &log
	command.Env = append(os.Environ(), "TMPDIR="+r.scratch)
	start := time.Now()
	if err := command.Run(); err != nil {
		return measurement{}, fmt.Errorf("%s: %w\n%s", command, err, strings.TrimSpace(log.String()))
	}
	state := command.ProcessState
	return measurement{time.Since(start), state.UserTime() + state.SystemTime(), peakMemory(state), output.String(), log.String()}, nil
}

// task reads the time of one task from triplescore's verbose log.
func (m measurement) task(name string) (time.Duration, error) {
	match := regexp.MustCompile(`done task="` + regexp.QuoteMeta(name) + `" took=(\S+)`).FindStringSubmatch(m.log)
	if match == nil {
		return 0, fmt.Errorf("the log has no task %q:\n%s", name, m.log)
	}
	return time.ParseDuration(match[1])
}
