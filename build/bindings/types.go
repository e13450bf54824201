package main

import (
	"cmp"
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// typeOf returns t as it is written in module m, and declares what it needs.
func (g *generator) typeOf(m *module, t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if strings.HasPrefix(t.String(), "deskhand/") && t.TypeArgs() == nil {
			return g.named(m, t)
		}
	case *types.Pointer:
		return g.typeOf(m, t.Elem()) + " | null"
	case *types.Slice:
		if types.Identical(t.Elem(), types.Typ[types.Byte]) {
			return "string" // base64
		}
		element := g.typeOf(m, t.Elem())
		if strings.Contains(element, "|") {
			element = "(" + element + ")"
		}
		return element + "[]"
	case *types.Map:
		return "Record<string, " + g.typeOf(m, t.Elem()) + ">"
	case *types.Struct:
		if t.NumFields() == 0 {
			return "Record<string, never>"
		}
		return "{\n" + g.fields(m, t) + "}"
	case *types.Basic:
		switch {
		case t.Info()&types.IsString != 0:
			return "string"
		case t.Info()&types.IsBoolean != 0:
			return "boolean"
		case t.Info()&types.IsNumeric != 0:
			return "number"
		}
	}
	g.errs = append(g.errs, fmt.Errorf("%s: %s has no TypeScript type", m.name, t))
	return "never"
}

func (g *generator) named(from *module, t *types.Named) string {
	name, home := t.Obj().Name(), g.module(t.Obj().Pkg().Name())
	if _, declared := home.decls[name]; !declared {
		home.decls[name] = "" // a type can mention itself
		home.decls[name] = g.comment(t.Obj(), "") + g.declare(home, t)
	}
	if from == home {
		return name
	}
	from.imports[fmt.Sprintf(`import type * as $%s from "./%[1]s";`, home.name)] = true
	return "$" + home.name + "." + name
}

func (g *generator) declare(m *module, t *types.Named) string {
	body := g.typeOf(m, t.Underlying())
	if strings.HasPrefix(body, "{") {
		return fmt.Sprintf("export interface %s %s\n", t.Obj().Name(), body)
	}
	if values := constantsOf(t); body == "string" && len(values) > 0 {
		body = strings.Join(values, " | ")
	}
	return fmt.Sprintf("export type %s = %s;\n", t.Obj().Name(), body)
}

func (g *generator) fields(m *module, t *types.Struct) string {
	var out strings.Builder
	for i := range t.NumFields() {
		field := t.Field(i)
		name, options, _ := strings.Cut(reflect.StructTag(t.Tag(i)).Get("json"), ",")
		if inner, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() && name == "" {
			out.WriteString(g.fields(m, inner))
			continue
		}
		if !field.Exported() || name == "-" {
			continue
		}
		name, fieldType := cmp.Or(name, field.Name()), g.typeOf(m, field.Type())
		if strings.Contains(options, "omit") {
			name, fieldType = name+"?", strings.TrimSuffix(fieldType, " | null")
		}
		fmt.Fprintf(&out, "%s  %s: %s;\n", g.comment(field, "  "), name, fieldType)
	}
	return out.String()
}

// constantsOf returns, quoted and sorted, the constants of type t in its own package.
func constantsOf(t *types.Named) []string {
	var values []string
	scope := t.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if constant, ok := scope.Lookup(name).(*types.Const); ok && types.Identical(constant.Type(), t) {
			values = append(values, constant.Val().ExactString())
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}
