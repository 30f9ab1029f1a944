// Package conformance measures real libraries, and Go itself, against failing servers on loopback,
// so that what retrylint assumes about them is tested. It is a module of its own to keep the SDKs
// out of retrylint's dependencies.
package conformance
