---@meta _
-- Editor stubs for the globals that busted gives a spec.

---Groups specs.
---@param name string
---@param block fun()
function describe(name, block) end

---One spec.
---@param name string
---@param block fun()
function it(name, block) end

---A spec that is yet to be written, or with no arguments inside one, skips the rest of it.
---@param name? string
---@param block? fun()
function pending(name, block) end

---@param block fun()
function before_each(block) end

---@param block fun()
function after_each(block) end

---Runs once, before the specs of its group.
---@param block fun()
function setup(block) end

---@param block fun()
function teardown(block) end

---@alias specs.Check fun(value: any, message?: any)
---@alias specs.Comparison fun(expected: any, actual: any, message?: any)

---@class specs.Assertions
---@field equal specs.Comparison # The same value.
---@field same specs.Comparison # The same content, at any depth.
---@field near fun(expected: number, actual: number, tolerance: number, message?: any)
---@field matches fun(pattern: string, text: string?, from?: integer, plain?: boolean)
---@field shows fun(screen: testing.Screen, text: string) # Some widget says this.
---@field [string] any

-- In a spec, `assert` is both the function and a table of checks.
---@diagnostic disable: inject-field

---@type specs.Comparison
assert.equal = nil
---@type specs.Comparison
assert.same = nil
---@type fun(expected: number, actual: number, tolerance: number, message?: any)
assert.near = nil
---@type fun(pattern: string, text: string?, from?: integer, plain?: boolean)
assert.matches = nil
---@type fun(screen: testing.Screen, text: string)
assert.shows = nil
---@type fun(action: function, expected?: any)
assert.has_error = nil
---@type fun(action: function, pattern: string)
assert.error_matches = nil
---@type specs.Check
assert.is_true = nil
---@type specs.Check
assert.is_false = nil
---@type specs.Check
assert.is_nil = nil
---@type specs.Check
assert.is_not_nil = nil
---@type specs.Check
assert.truthy = nil
---@type specs.Check
assert.falsy = nil
---@type specs.Check
assert.is_truthy = nil
---@type specs.Check
assert.is_falsy = nil
---@type specs.Check
assert.is_string = nil
---@type specs.Check
assert.is_number = nil
---@type specs.Check
assert.is_table = nil
---@type specs.Check
assert.is_boolean = nil
---@type specs.Comparison
assert.equals = nil
---@type specs.Comparison
assert.not_equal = nil
---@type specs.Comparison
assert.not_same = nil
---@type specs.Assertions
assert.is = nil
---@type specs.Assertions
assert.are = nil
---@type specs.Assertions
assert.has = nil
---@type specs.Assertions
assert.is_not = nil
---@type specs.Assertions
assert.are_not = nil
---@type specs.Assertions
assert.has_no = nil
