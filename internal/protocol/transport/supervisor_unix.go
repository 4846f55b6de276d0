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

// A process that is sent SIGKILL cannot clean up, so each program is started by a
// supervisor: our own binary, run again under this name. The supervisor holds a pipe
// from us, the lifeline. When that closes, as it does however we end, the supervisor
// kills the program and all that the program has started.
const supervisorName = "engine-keeper"

// The supervisor's file descriptors beyond the standard three.
const (
	lifelineFile = 3 + iota
	statusFile   // takes the program's exit status, in words
)

// The supervisor takes over here so that every binary with this package, a test's
// too, can be one.
func init() {
	if len(os.Args) > 2 && os.Args[0] == supervisorName {
		status := os.NewFile(statusFile, "ending")
		fmt.Fprint(status, supervise(os.Args[1], os.Args[2:]))
		syscall.Exit(0)
	}
}

func launch(p program) (wait func() string, kill func(), err error) {
	self, selfErr := ownBinary()
	theirLifeline, lifeline, lifelineErr := os.Pipe()
	status, theirStatus, statusErr := os.Pipe()
	defer theirLifeline.Close()
	defer theirStatus.Close()
	cmd := &exec.Cmd{
		Path:       self,
		Args:       append([]string{supervisorName, p.path}, p.args...),
		Dir:        p.dir,
		Stdin:      p.stdin,
		Stdout:     p.stdout,
		Stderr:     p.stderr,
		ExtraFiles: []*os.File{theirLifeline, theirStatus},
		// In a group of its own it is spared Ctrl-C, and a kill of our whole group.
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true},
		WaitDelay:   quitTimeout,
	}
	err = errors.Join(selfErr, lifelineErr, statusErr)
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		lifeline.Close()
		status.Close()
		return nil, nil, err
	}
	wait = func() string {
		defer status.Close()
		words, _ := io.ReadAll(status) // none if the supervisor itself was killed
		_ = cmd.Wait()
		return cmp.Or(string(words), cmd.ProcessState.String())
	}
	return wait, func() { lifeline.Close() }, nil
}

// supervise is the supervisor's main function. It returns the program's exit status.
func supervise(path string, args []string) string {
	syscall.CloseOnExec(lifelineFile)
	syscall.CloseOnExec(statusFile)
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)

	cmd := &exec.Cmd{
		Path:        path,
		Args:        args,
		Stdin:       os.Stdin,
		Stdout:      os.Stdout,
		Stderr:      os.Stderr,
		SysProcAttr: becomeSubreaper(),
	}
	if err := cmd.Start(); err != nil {
		return notRunPrefix + err.Error()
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
	killOrphans()
	return cmd.ProcessState.String()
}
