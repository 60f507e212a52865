/* The grammar of expressions. After a mistake the tokens end, so every rule returns at once. */
#include "lib/expr-ops.h"
#include "lib/yml.h"

#define MAX_ARGUMENTS 64

/* The variable of a loop. It belongs to one text, so definitions used there do not see it. */
struct variable {
	struct str name;
	struct term term;
	const struct variable *outer;
};

struct parser {
	struct compiler *compiler;
	struct str text, rest;
	struct str token;  /* empty at the end */
	const char *taken; /* the end of the token before */
	const struct variable *variables;
};

enum level { OR, AND, NOT, COMPARISON, ELSE, SUM, PRODUCT, SIGN };

static const struct binary {
	const char *token;
	enum level level;
	expr_eval_fn *op;
} binaries[] = {
	{ "or", OR, op_or },	     { "and", AND, op_and },	     { "==", COMPARISON, op_eq },
	{ "!=", COMPARISON, op_ne }, { "<", COMPARISON, op_lt },     { "<=", COMPARISON, op_le },
	{ ">", COMPARISON, op_gt },  { ">=", COMPARISON, op_ge },    { "else", ELSE, op_else },
	{ "+", SUM, op_add },	     { "-", SUM, op_sub },	     { "*", PRODUCT, op_mul },
	{ "/", PRODUCT, op_div },    { "//", PRODUCT, op_quotient }, { "%", PRODUCT, op_remainder },
};

static const struct function {
	const char *name;
	expr_eval_fn *op, *loop;
	size_t arguments; /* 0 for two or more */
} functions[] = {
	{ "if", op_if, NULL, 3 },	{ "min", op_min, loop_min, 0 },
	{ "max", op_max, loop_max, 0 }, { "abs", op_abs, NULL, 1 },
	{ "floor", op_floor, NULL, 1 }, { "known", op_known, NULL, 1 },
	{ "any", NULL, loop_any, 1 },	{ "all", NULL, loop_all, 1 },
	{ "sum", NULL, loop_sum, 1 },	{ "count", NULL, loop_count, 1 },
};

static bool is_letter(char c)
{
	return is_name_character(c) && !is_digit(c);
}

static size_t token_length(struct str s)
{
	const char *quote = *s.p == '\'' || *s.p == '"' ? memchr(s.p + 1, *s.p, s.n - 1) : NULL;
	bool number = is_digit(*s.p);
	size_t n = 0;

	if (quote)
		return (size_t)(quote - s.p) + 1;
	while (n < s.n && (is_name_character(s.p[n]) || (number && s.p[n] == '.') ||
			   (number && s.p[n] == '-' && (s.p[n - 1] | 0x20) == 'e')))
		n++;
	if (n)
		return n;
	return s.n > 1 && (s.p[1] == '=' || (s.p[1] == *s.p && strchr("/&|*", *s.p))) &&
			       !strchr("()[]", *s.p)
		       ? 2
		       : 1;
}

static struct str advance(struct parser *p)
{
	struct str token = p->token;

	p->taken = token.p + token.n;
	while (p->rest.n && is_space(*p->rest.p))
		p->rest = str_drop(p->rest, 1);
	p->token = (struct str){ p->rest.p,
				 p->rest.n && !p->compiler->failed ? token_length(p->rest) : 0 };
	p->rest = str_drop(p->rest, p->token.n);
	return token;
}

static bool accept(struct parser *p, const char *token)
{
	return str_is(p->token, token) && advance(p).n;
}

static struct term unexpected(struct parser *p, const char *wanted)
{
	static const char *const advice[][2] = {
		{ "&&", "and" }, { "||", "or" },	 { "!", "not" },
		{ "=", "==" },	 { "?", "if(c, a, b)" },
	};

	for (size_t i = 0; i < COUNT(advice); i++)
		if (str_is(p->token, advice[i][0]))
			return expr_fail(p->compiler, "'%s' is no operator, in '%.*s'; write '%s'",
					 advice[i][0], STR_SHOW(p->text), advice[i][1]);
	if (!p->token.n)
		return expr_fail(p->compiler, "expected %s at the end of '%.*s'%s", wanted,
				 STR_SHOW(p->text),
				 str_is(str_of(wanted), "')'")
					 ? "; inside { } or [ ], quote an expression with a comma"
					 : "");
	return expr_fail(p->compiler, "expected %s, found '%.*s' in '%.*s'", wanted,
			 STR_SHOW(p->token), STR_SHOW(p->text));
}

static void expect(struct parser *p, const char *token)
{
	if (!accept(p, token))
		unexpected(p, arena_printf(p->compiler->arena, "'%s'", token).p);
}

static struct str take_name(struct parser *p)
{
	if (!p->token.n || !is_letter(*p->token.p))
		unexpected(p, "a name");
	return advance(p);
}

static const struct expr *number_in(struct parser *p, struct term term, const char *start)
{
	if (!term.number)
		term = expr_fail(p->compiler, "'%.*s' is not a number, in '%.*s'",
				 STR_SHOW(str_between(start, p->taken)), STR_SHOW(p->text));
	return term.number;
}

static bool is_list(struct parser *p, struct term term, const char *start, const char *end)
{
	if (!term.class || !term.class->item)
		expr_fail(p->compiler, "'%.*s' is not a list, in '%.*s'",
			  STR_SHOW(str_between(start, end)), STR_SHOW(p->text));
	return term.class && !p->compiler->failed;
}

/* Looks `name` up in each of the scopes, which stand for `owner` unless that is empty. */
static struct term look_up(struct parser *p, const struct scope *scopes, struct str name,
			   struct str owner)
{
	struct buf names = { 0 }, text = { 0 };
	struct term result;

	for (const struct scope *s = scopes; s; s = s->outer)
		if (s->term.class && s->term.class->member &&
		    s->term.class->member(p->compiler, &s->term, name, &result))
			return result;
	for (const struct scope *s = scopes; s; s = s->outer)
		if (s->term.class && s->term.class->names)
			s->term.class->names(&s->term, &names);
	if (owner.n)
		buf_printf(&text, "'%.*s' has no '%.*s'", STR_SHOW(owner), STR_SHOW(name));
	else
		buf_printf(&text, "unknown name '%.*s'", STR_SHOW(name));
	buf_printf(&text, ", in '%.*s'", STR_SHOW(p->text));
	name = yml_nearest(name, buf_cstr(&names));
	if (name.n)
		buf_printf(&text, "; did you mean '%.*s'?", STR_SHOW(name));
	result = expr_fail(p->compiler, "%s", buf_cstr(&text));
	buf_release(&names);
	buf_release(&text);
	return result;
}

static struct term parse(struct parser *p, enum level level);

static const struct expr *parse_number(struct parser *p, enum level level)
{
	const char *start = p->token.p;

	return number_in(p, parse(p, level), start);
}

/* Moves to the `for` of the call that has just been opened, if it has one. */
static bool find_for(struct parser *p)
{
	for (int depth = 0; p->token.n && depth >= 0; advance(p)) {
		if (!depth && accept(p, "for"))
			return true;
		depth += str_is(p->token, "(") - str_is(p->token, ")");
	}
	return false;
}

/* `p` is at the body, which cannot be read until `tail`, after the `for`, has given the variable.
 */
static struct term parse_loop(struct parser *p, struct parser tail, expr_eval_fn *loop)
{
	struct compiler *compiler = p->compiler;
	struct variable variable = { take_name(&tail), .outer = p->variables };
	struct expr node = { loop, .index = compiler->loops };
	int64_t rounds = compiler->rounds;
	const char *start;
	struct term list;

	expect(&tail, "in");
	start = tail.token.p;
	list = parse(&tail, OR);
	if (!is_list(p, list, start, tail.taken))
		return expr_fail(compiler, "no list");
	node.c = list.class->count(compiler, &list);
	expr_count_rounds(compiler, node.c);
	if (compiler->loops == EXPR_MAX_LOOPS)
		expr_fail(compiler, "loops nest deeper than the limit of %d", EXPR_MAX_LOOPS);
	variable.term = list.class->item(
		compiler, &list,
		expr_node(compiler, (struct expr){ loop_round, .index = node.index }));
	p->variables = tail.variables = &variable;
	compiler->loops++;
	node.a = parse_number(p, OR);
	expect(p, "for");
	node.b = accept(&tail, "if") ? parse_number(&tail, OR) : NULL;
	expect(&tail, ")");
	compiler->loops--;
	compiler->rounds = rounds;
	*p = tail;
	p->variables = variable.outer;
	return term_of(expr_node(compiler, node));
}

static struct term parse_count(struct parser *p)
{
	const char *start = p->token.p;
	struct term list = parse(p, OR);

	if (is_list(p, list, start, p->taken))
		list = term_of(list.class->count(p->compiler, &list));
	expect(p, ")");
	return list;
}

static struct term parse_function(struct parser *p, const struct function *function)
{
	const struct expr *operands[3] = { 0 };
	struct parser tail = *p;
	size_t n = 0;

	if (function->loop && find_for(&tail))
		return parse_loop(p, tail, function->loop);
	if (function->loop == loop_count)
		return parse_count(p);
	if (!function->op)
		return expr_fail(p->compiler,
				 "%s needs a loop, as in %s(x for x in list), in '%.*s'",
				 function->name, function->name, STR_SHOW(p->text));
	do {
		const struct expr *operand = parse_number(p, OR);

		if (!function->arguments && n)
			operands[0] = expr_operation(p->compiler, function->op, operands[0],
						     operand, NULL);
		else if (n < COUNT(operands))
			operands[n] = operand;
		n++;
	} while (accept(p, ","));
	expect(p, ")");
	if (function->arguments ? n != function->arguments : n < 2)
		return expr_fail(p->compiler, "%s takes %s, in '%.*s'", function->name,
				 (const char *[]){ "two or more arguments, or a loop",
						   "one argument", "",
						   "three arguments" }[function->arguments],
				 STR_SHOW(p->text));
	return term_of(function->arguments ? expr_operation(p->compiler, function->op, operands[0],
							    operands[1], operands[2])
					   : operands[0]);
}

static struct term parse_literal(struct parser *p)
{
	struct str token = advance(p);
	struct number value = number_parse(token);

	if (!number_known(value))
		return expr_fail(p->compiler,
				 "'%.*s' is not a number that fits in 64 bits, in '%.*s'",
				 STR_SHOW(token), STR_SHOW(p->text));
	if (token.n > 1 && token.p[0] == '0' && is_digit(token.p[1]))
		return expr_fail(p->compiler, "leading zero in %.*s, which some take for octal",
				 STR_SHOW(token));
	return term_of(expr_constant(p->compiler, value));
}

static struct term parse_name(struct parser *p)
{
	struct str name = advance(p);

	if (str_is(name, "true") || str_is(name, "false") || str_is(name, "unknown"))
		return term_of(expr_constant(p->compiler, number_parse(name)));
	for (size_t i = 0; i < COUNT(functions); i++)
		if (str_is(name, functions[i].name) && accept(p, "("))
			return parse_function(p, &functions[i]);
	for (const struct variable *v = p->variables; v; v = v->outer)
		if (str_eq(v->name, name))
			return v->term;
	return look_up(p, p->compiler->scope, name, STR_NONE);
}

static struct term parse_primary(struct parser *p)
{
	struct term term;

	if (p->token.n && is_digit(*p->token.p))
		return parse_literal(p);
	if (p->token.n && is_letter(*p->token.p))
		return parse_name(p);
	if (!accept(p, "("))
		return unexpected(p, "a number or a name");
	term = parse(p, OR);
	expect(p, ")");
	return term;
}

/* An index that is written out is checked now; one that is worked out, when it is used. */
static struct term parse_subscript(struct parser *p, struct term list, struct str owner)
{
	struct str first = p->token;
	const struct expr *index, *count;

	if (first.n > 1 && (*first.p == '\'' || *first.p == '"')) {
		advance(p);
		return look_up(p, &(struct scope){ list, NULL },
			       (struct str){ first.p + 1, first.n - 2 }, owner);
	}
	index = parse_number(p, OR);
	if (!is_list(p, list, owner.p, owner.p + owner.n))
		return term_of(index);
	if (is_digit(*first.p) && p->taken == first.p + first.n) {
		count = list.class->count(p->compiler, &list);
		if (expr_is_constant(count) && number_known(count->value) &&
		    number_cmp(index->value, count->value) >= 0)
			return expr_fail(p->compiler,
					 "'%.*s' has no item %.*s: indexes count from 0",
					 STR_SHOW(owner), STR_SHOW(first));
	}
	return list.class->item(p->compiler, &list, index);
}

static struct term parse_call(struct parser *p, struct term function, struct str owner)
{
	struct term arguments[MAX_ARGUMENTS];
	size_t n = 0;

	if (!function.class || !function.class->call)
		return expr_fail(p->compiler, "'%.*s' is not a function, in '%.*s'",
				 STR_SHOW(owner), STR_SHOW(p->text));
	while (n < MAX_ARGUMENTS && (n ? accept(p, ",") : !str_is(p->token, ")")))
		arguments[n++] = parse(p, OR);
	expect(p, ")");
	return function.class->call(p->compiler, &function, arguments, n);
}

static struct term parse_path(struct parser *p)
{
	const char *start = p->token.p;
	struct term term = parse_primary(p);

	for (;;) {
		struct str owner = str_between(start, p->taken > start ? p->taken : start);

		if (accept(p, ".")) {
			term = look_up(p, &(struct scope){ term, NULL }, take_name(p), owner);
		} else if (accept(p, "[")) {
			term = parse_subscript(p, term, owner);
			expect(p, "]");
		} else if (accept(p, "(")) {
			term = parse_call(p, term, owner);
		} else {
			return term;
		}
	}
}

static struct term parse_operand(struct parser *p, enum level level)
{
	if (level <= NOT && accept(p, "not"))
		return term_of(
			expr_operation(p->compiler, op_not, parse_number(p, NOT), NULL, NULL));
	if (accept(p, "-"))
		return term_of(
			expr_operation(p->compiler, op_negate, parse_number(p, SIGN), NULL, NULL));
	return parse_path(p);
}

static const struct binary *binary_at(const struct parser *p, enum level level)
{
	for (size_t i = 0; i < COUNT(binaries); i++)
		if (binaries[i].level >= level && str_is(p->token, binaries[i].token))
			return &binaries[i];
	return NULL;
}

/* Reads operators that bind at least as tightly as `level`. */
static struct term parse(struct parser *p, enum level level)
{
	struct compiler *compiler = p->compiler;
	const char *start = p->token.p;
	struct term term;

	if (compiler->depth == EXPR_MAX_DEPTH || compiler->failed)
		return expr_fail(compiler,
				 "'%.*s' is defined in terms of itself, or nests deeper than the "
				 "limit of %d",
				 STR_SHOW(p->text), EXPR_MAX_DEPTH);
	compiler->depth++;
	term = parse_operand(p, level);
	for (const struct binary *b, *before = NULL; (b = binary_at(p, level)); before = b) {
		const struct expr *left = number_in(p, term, start);

		if (before && before->level == COMPARISON && b->level == COMPARISON)
			expr_fail(compiler,
				  "comparisons do not chain, in '%.*s'; join them with 'and'",
				  STR_SHOW(p->text));
		advance(p);
		term = term_of(
			expr_operation(compiler, b->op, left, parse_number(p, b->level + 1), NULL));
	}
	compiler->depth--;
	return term;
}

static struct term compile(struct compiler *compiler, const struct scope *scope, struct str text,
			   struct place place, bool number)
{
	const struct scope *outer_scope = compiler->scope;
	struct place outer_place = compiler->place;
	struct str all = text.p ? str_trim(text) : STR("");
	struct parser p = { compiler, all, all, .token = { all.p, 0 } };
	struct term term;

	compiler->scope = scope;
	compiler->place = place;
	advance(&p);
	term = number ? term_of(parse_number(&p, OR)) : parse(&p, OR);
	if (p.token.n || compiler->failed)
		term = unexpected(&p, "an operator");
	compiler->scope = outer_scope;
	compiler->place = outer_place;
	return term;
}

const struct expr *expr_compile(struct compiler *compiler, const struct scope *scope,
				struct str text, struct place place)
{
	return compile(compiler, scope, text, place, true).number;
}

struct term expr_compile_term(struct compiler *compiler, const struct scope *scope, struct str text,
			      struct place place)
{
	return compile(compiler, scope, text, place, false);
}
