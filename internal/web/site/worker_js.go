package main

import (
	"syscall/js"

	"github.com/nqueens/nqueens/internal/web"
)

// main runs in a worker of the browser. It answers the messages of page/engine.js, one at a time.
func main() {
	// A callback must not block, so it only hands the call over. The page sends none while one is open.
	calls := make(chan js.Value, 1)
	js.Global().Call("addEventListener", "message", js.FuncOf(func(_ js.Value, args []js.Value) any {
		calls <- args[0].Get("data")
		return nil
	}))
	js.Global().Call("postMessage", "ready")
	for call := range calls {
		status, text := web.Answer(call.Get("method").String(), call.Get("url").String(), call.Get("body").String())
		js.Global().Call("postMessage", map[string]any{"status": status, "text": text})
	}
}
