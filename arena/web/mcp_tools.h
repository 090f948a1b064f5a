/* What a chat's model can do here. mcp.json describes each tool to it. */
#pragma once

#include "visitor.h"

/* A member of mcp.json, which lasts. */
json_t *mcp_described(const char *key);

/* Its description, or NULL. The name may be NULL. */
const json_t *mcp_find_tool(const char *name);

/* Gives the text for the model, or NULL after a refusal. The visitor must hold no ledger. */
char *mcp_call_tool(Visitor *visitor, const json_t *tool, const json_t *arguments);
