// Package stduuid tries the standard library's uuid package. Its fixtures are built only by Go 1.27 and later.
package stduuid
