package opengame

import (
	"errors"
	"fmt"
)

// UserError is an error for the page to show: a request's fault, or a failure that its maker should hear of.
type UserError struct {
	// Key names the page's message for it, in web/app/messages.
	Key string
	Err error
	// Detailed says that Err tells more than the message does.
	Detailed bool
}

func (e *UserError) Error() string { return e.Err.Error() }

func (e *UserError) Unwrap() error { return e.Err }

func userError(key, text string) error { return &UserError{Key: key, Err: errors.New(text)} }

// withDetail makes an error, if there is one, the detail under one of the page's messages.
func withDetail(key string, err error) error {
	if err == nil {
		return nil
	}
	return &UserError{Key: key, Err: err, Detailed: true}
}

func damaged(id int64, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("game %d is damaged: %w", id, err)
}
