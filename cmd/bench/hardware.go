package main

import (
	"cmp"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
)

func cpuModel() string {
	var model string
	switch runtime.GOOS {
	case "darwin":
		brand, _ := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output()
		model = string(brand)
	case "windows":
		model = os.Getenv("PROCESSOR_IDENTIFIER")
	default:
		info, _ := os.ReadFile("/proc/cpuinfo")
		if match := regexp.MustCompile(`model name\s*:(.*)`).FindSubmatch(info); match != nil {
			model = string(match[1])
		}
	}
	return cmp.Or(strings.TrimSpace(model), "unknown CPU")
}
