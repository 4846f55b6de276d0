//go:build !amd64 && !arm64

package kernel

func simdSets() []Set { return nil }

// Int8Sets lists those that this processor can run, the fastest first.
func Int8Sets() []Int8Set { return nil }
