// Package time only shares its name with the standard one.
package time

var ticks int

func Sleep(count int) { ticks += count }
