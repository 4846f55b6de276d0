//go:build unix

package transport

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

// A process that is sent SIGKILL cannot tidy up, so each program is started by a
// keeper: our own binary, run again under this name. The keeper holds a pipe
// from us, the lifeline. When that closes, as it does however we end, the keeper
// kills the program and all that the program has started.
const keeperName = "engine-keeper"

// The keeper's files beyond the standard three.
const (
	lifelineFile = 3 + iota
	endingFile   // takes the words that say how the program ended
)

// The keeper takes over here so that every binary with this package, a test's
// too, can be one.
func init() {
	if len(os.Args) > 2 && os.Args[0] == keeperName {
		ending := os.NewFile(endingFile, "ending")
		fmt.Fprint(ending, keep(os.Args[1], os.Args[2:]))
		syscall.Exit(0)
	}
}

func launch(p program) (wait func() string, kill func(), err error) {
	self, selfErr := ownBinary()
	theirLifeline, lifeline, lifelineErr := os.Pipe()
	ending, theirEnding, endingErr := os.Pipe()
	defer theirLifeline.Close()
	defer theirEnding.Close()
	cmd := &exec.Cmd{
		Path: self, Args: append([]string{keeperName, p.path}, p.args...), Dir: p.dir,
		Stdin: p.stdin, Stdout: p.stdout, Stderr: p.stderr, ExtraFiles: []*os.File{theirLifeline, theirEnding},
		// In a group of its own it is spared Ctrl-C, and a kill of our whole group.
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true},
		WaitDelay:   quitPatience,
	}
	err = errors.Join(selfErr, lifelineErr, endingErr)
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		lifeline.Close()
		ending.Close()
		return nil, nil, err
	}
	wait = func() string {
		defer ending.Close()
		words, _ := io.ReadAll(ending) // none if the keeper itself was killed
		_ = cmd.Wait()
		return cmp.Or(string(words), cmd.ProcessState.String())
	}
	return wait, func() { lifeline.Close() }, nil
}

// keep is the keeper's whole life. It returns how the program ended.
func keep(path string, args []string) string {
	syscall.CloseOnExec(lifelineFile)
	syscall.CloseOnExec(endingFile)
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)

	cmd := &exec.Cmd{Path: path, Args: args, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, SysProcAttr: adopt()}
	if err := cmd.Start(); err != nil {
		return notRun + err.Error()
	}
	// Only the program may hold these, so that we see when it closes them.
	os.Stdin.Close()
	os.Stdout.Close()

	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(lifelineFile, "lifeline"))
		stop <- syscall.SIGHUP
	}()
	go func() {
		<-stop
		_ = cmd.Process.Kill() // it may have ended already
	}()
	_ = cmd.Wait()
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // the group may be empty
	killAdopted()
	return cmd.ProcessState.String()
}
