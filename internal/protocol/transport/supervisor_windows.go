package transport

import (
	"os/exec"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// launch puts the program in a job object, which its children inherit. Windows
// kills them all when our handle to the job closes, however we end.
func launch(p program) (wait func() string, kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, nil, err
	}
	kill = sync.OnceFunc(func() { _ = windows.CloseHandle(job) })
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))

	cmd := &exec.Cmd{
		Path:      p.path,
		Args:      append([]string{p.path}, p.args[1:]...),
		Dir:       p.dir,
		Stdin:     p.stdin,
		Stdout:    p.stdout,
		Stderr:    p.stderr,
		WaitDelay: quitTimeout,
		// It must not run before it is in the job, and its own group spares it Ctrl-C.
		SysProcAttr: &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP},
	}
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		err = assignAndResume(job, cmd.Process.Pid)
		if err != nil {
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
		}
	}
	if err != nil {
		kill()
		return nil, nil, err
	}
	return func() string {
		_ = cmd.Wait()
		kill()
		return cmd.ProcessState.String()
	}, kill, nil
}

// resumeProcess needs no handle to the first thread, which package exec does not keep.
var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// assignAndResume puts a suspended process in a job, and lets it run.
func assignAndResume(job windows.Handle, pid int) error {
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	process, err := windows.OpenProcess(access, false, uint32(pid))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process)
	if err := windows.AssignProcessToJobObject(job, process); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}
