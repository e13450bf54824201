// Package faults does random work with the whole backend and the real engine,
// breaks something at a random moment, and checks that nothing was lost. It has
// only tests, which need Linux: each runs in namespaces of its own, with the
// app as a process that can be killed. See docs/reliability.md.
package faults
