/* What a chat's model can do here. mcp.json describes each tool to it. */
#pragma once

#include "visitor.h"

/* A member of mcp.json, which lasts. */
json_t *mcp_described(const char *key);

typedef struct Tool Tool;

/* NULL if no tool has that name. The name may be NULL. */
const Tool *mcp_find_tool(const char *name);

/* Gives the text for the model, or NULL after a refusal. The visitor must hold no ledger. */
char *mcp_call_tool(Visitor *visitor, const Tool *tool, const json_t *arguments);
