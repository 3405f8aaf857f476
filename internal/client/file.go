package client

import (
	"io"
	"os"
)

// withFile passes a user's file, or stdin for -, to read, with the name that messages give it.
func withFile(path string, stdin io.Reader, read func(r io.Reader, name string) error) error {
	if path == "-" {
		return read(stdin, "standard input")
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return read(file, path)
}
