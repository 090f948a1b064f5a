-- For wrk: asks for the page of each match in the file `ids` in turn, so that no cache can help.
local paths, next_path = {}, 0
for id in io.lines("ids") do paths[#paths + 1] = "/matches/" .. id end

function request()
  next_path = next_path % #paths + 1
  return wrk.format("GET", paths[next_path])
end
