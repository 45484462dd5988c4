// Package wrap stands between a client and a stdio server. It trims tool
// lists and hides tools; every other byte passes as it came.
package wrap

import (
	"bufio"
	"errors"
	"io"
	"os"
	"sync"

	"tare/internal/paste"
	"tare/internal/process"
	"tare/internal/trim"
)

// Options say what happens to tool lists.
type Options struct {
	// Off names the tools to hide, as the server spells them.
	Off   []string
	Trims trim.Set
}

// Client is the side that started the wrapper.
type Client struct {
	In          io.Reader
	Out, Errors io.Writer
	// Signals are passed on to the server.
	Signals <-chan os.Signal
}

// Run serves the client from the server until the server ends, and returns
// its exit status.
func Run(server *process.Process, client Client, options Options) int {
	f := newFilter(options)
	toClient := &lineWriter{to: client.Out}
	go func() {
		defer server.Stdin.Close()
		// An error means that one side has gone, and the end of its input tells the server.
		_ = relay(client.In, &lineWriter{to: server.Stdin}, func(line []byte) []byte {
			passed, refusal := f.fromClient(line)
			_ = toClient.write(refusal) // the other relay notices a client that has gone
			return passed
		})
	}()

	var output sync.WaitGroup
	output.Go(func() {
		defer server.Stdout.Close()
		if err := relay(server.Stdout, toClient, f.fromServer); err != nil {
			server.Stop()
		}
	})
	output.Go(func() {
		defer server.Stderr.Close()
		_, _ = io.Copy(client.Errors, server.Stderr) // on an error, the server finds it closed too
	})

	ended := make(chan int, 1)
	go func() {
		output.Wait()
		ended <- server.Wait()
	}()
	for {
		select {
		case status := <-ended:
			return status
		case signal := <-client.Signals:
			if server.EndsWithin(0) { // only a client that does not read keeps the wrapper here
				return server.Wait()
			}
			server.Signal(signal)
		}
	}
}

// lineWriter keeps the lines of two writers apart.
type lineWriter struct {
	mu sync.Mutex
	to io.Writer
}

func (w *lineWriter) write(line []byte) error {
	if len(line) == 0 {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	_, err := w.to.Write(line)
	return err
}

// stream writes the start of a line, then the rest of it as it arrives.
func (w *lineWriter) stream(start []byte, rest *bufio.Reader) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	part, readErr := start, bufio.ErrBufferFull
	for {
		if _, err := w.to.Write(part); err != nil {
			return err
		}
		if !errors.Is(readErr, bufio.ErrBufferFull) {
			return readErr
		}
		part, readErr = rest.ReadSlice('\n')
	}
}

// relay passes each line through edit until the input ends. A line of more
// than paste.MaxBytes passes unread, so memory stays bounded.
func relay(from io.Reader, to *lineWriter, edit func(line []byte) []byte) error {
	reader := bufio.NewReaderSize(from, 64<<10)
	var line []byte
	for {
		part, err := reader.ReadSlice('\n')
		line = append(line, part...)
		unfinished := errors.Is(err, bufio.ErrBufferFull)
		if unfinished && len(line) <= paste.MaxBytes {
			continue
		}
		if unfinished {
			err = to.stream(line, reader)
		} else if writeErr := to.write(edit(line)); writeErr != nil {
			return writeErr
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		line = nil
	}
}
