package gpu_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/gpu"
)

// This counts on the machine's GPUs. It has no checked output, since not every machine has one.
func ExampleKernel() {
	result, err := nqueens.Count(context.Background(), 24, nqueens.CountOptions{Kernel: gpu.Kernel()})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Total)
}

func ExampleKernel_devices() {
	fmt.Println(gpu.Kernel(), gpu.Kernel(0, 2))
	// Output: gpu gpu:0,2
}

func ExampleDevices() {
	devices, err := gpu.Devices()
	if err != nil {
		log.Print(err)
	}
	for _, d := range devices {
		fmt.Println(d.Number, d.Name, d.IsGPU)
	}
}
