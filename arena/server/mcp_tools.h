/* The tools that a chat's model can call over MCP. mcp.json describes each tool to the model. */
#pragma once

#include "visitor.h"

/* Returns a member of mcp.json. The reference is borrowed, and stays valid until exit. */
json_t *mcp_described(const char *key);

typedef struct Tool Tool;

/* Returns NULL if no tool has that name. `name` may be NULL. */
const Tool *mcp_find_tool(const char *name);

/* Returns the text for the model, or NULL if the call was refused. The visitor must not already
 * hold a ledger. */
char *mcp_call_tool(Visitor *visitor, const Tool *tool, json_t *arguments);
