#include "server/dap/debug_adapter.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "protocol/encoding.h"
#include "protocol/error.h"
#include "protocol/json.h"
#include "server/ide/edits.h"
#include "server/project/support/paths.h"

namespace shaderd::server {
namespace {

/// The invocation is the only thread.
constexpr int kThreadId = 1;

std::size_t countIn(const protocol::Json& arguments, const char* key, std::size_t fallback) {
  return protocol::valueAs<std::size_t>(arguments.value(key, protocol::Json(fallback)));
}

struct FaultFilter {
  const char* code;
  const char* label;
};

constexpr auto kFaultFilters = std::to_array<FaultFilter>({
    {"run-nan", "A NaN arises"},
    {"run-out-of-bounds", "An access is out of bounds"},
    {"run-uninitialized", "An unwritten value is used"},
    {"run-race", "Invocations race"},
});

}  // namespace

bool DebugAdapter::handle(const Json& request) {
  using Motion = Debugger::Motion;
  static const std::map<std::string, Json (DebugAdapter::*)(const Json&)> kHandlers = {
      {"initialize", &DebugAdapter::initialize},
      {"launch", &DebugAdapter::launch},
      {"setBreakpoints", &DebugAdapter::setBreakpoints},
      {"setExceptionBreakpoints", &DebugAdapter::setExceptionBreakpoints},
      {"configurationDone", &DebugAdapter::configurationDone},
      {"threads", &DebugAdapter::threads},
      {"stackTrace", &DebugAdapter::stackTrace},
      {"scopes", &DebugAdapter::scopes},
      {"variables", &DebugAdapter::variables},
      {"evaluate", &DebugAdapter::evaluate},
      {"exceptionInfo", &DebugAdapter::exceptionInfo},
      {"stepIn", &DebugAdapter::move<Motion::Into>},
      {"next", &DebugAdapter::move<Motion::Over>},
      {"stepOut", &DebugAdapter::move<Motion::Out>},
      {"continue", &DebugAdapter::move<Motion::Continue>},
      {"stepBack", &DebugAdapter::move<Motion::Back>},
      {"reverseContinue", &DebugAdapter::move<Motion::ContinueBack>},
      {"terminate", &DebugAdapter::finish},
      {"disconnect", &DebugAdapter::finish},
  };
  const Json& command = protocol::valueAt(request, "/command");
  Json response = {{"type", "response"}, {"request_seq", protocol::valueAt(request, "/seq")}, {"command", command}};
  const std::optional<protocol::Error> error = protocol::errorFrom([&] {
    const auto handler = kHandlers.find(command.is_string() ? command.get<std::string>() : "");
    const Json& arguments = protocol::valueAt(request, "/arguments");
    try {
      if (handler == kHandlers.end()) {
        throw Refusal("shaderd does not know the request " + protocol::serialize(command));
      }
      response["body"] = (this->*handler->second)(arguments.is_object() ? arguments : Json::object());
    } catch (const Refusal& refusal) {
      throw protocol::Error(protocol::ErrorCode::RequestFailed, refusal.what());
    }
  });
  response["success"] = !error;
  if (error) {
    response["message"] = error->what();
  }
  events_.insert(events_.begin(), std::move(response));
  for (Json& message : std::exchange(events_, {})) {
    message["seq"] = ++sequence_;
    output_(message);
  }
  return command != "disconnect";
}

void DebugAdapter::announce(const std::string& event, Json body) {
  events_.push_back({{"type", "event"}, {"event", event}, {"body", std::move(body)}});
}

void DebugAdapter::announce(const Debugger::Halt& halt) {
  constexpr std::array kReasons = {"step", "breakpoint", "exception", "entry", "step"};
  containers_.clear();
  halt_ = halt;
  Json body = {{"reason", kReasons[static_cast<std::size_t>(halt.reason)]},
               {"threadId", kThreadId},
               {"allThreadsStopped", true}};
  if (halt.reason == Debugger::Reason::End) {
    body["description"] = "At the end";
    print(debuggee().describeEnd(), "console");
  } else if (!halt.text.empty()) {
    body["text"] = halt.text;
    print(halt.text, "console");
  }
  announce("stopped", std::move(body));
}

void DebugAdapter::print(const std::string& text, const char* category, const Location& place) {
  Json body = place.file != nullptr ? describe(place) : Json::object();
  body.update({{"category", category}, {"output", text + "\n"}});
  announce("output", std::move(body));
}

Debuggee& DebugAdapter::debuggee() {
  if (!debuggee_) {
    throw Refusal("no shader has been launched");
  }
  return *debuggee_;
}

DebugAdapter::Json DebugAdapter::initialize(const Json& arguments) {
  firstLine_ = arguments.value("linesStartAt1", true) ? 1 : 0;
  firstColumn_ = arguments.value("columnsStartAt1", true) ? 1 : 0;
  Json filters = Json::array();
  for (const FaultFilter& filter : kFaultFilters) {
    filters.push_back({{"filter", filter.code}, {"label", filter.label}});
  }
  return {{"supportsStepBack", true},
          {"supportsConfigurationDoneRequest", true},
          {"supportsConditionalBreakpoints", true},
          {"supportsEvaluateForHovers", true},
          {"supportsExceptionInfoRequest", true},
          {"supportsTerminateRequest", true},
          {"exceptionBreakpointFilters", filters}};
}

DebugAdapter::Json DebugAdapter::launch(const Json& arguments) {
  halt_.reset();
  containers_.clear();
  debuggee_ = std::make_unique<Debuggee>(RunJson(arguments));
  stopsOnEntry_ = arguments.value("stopOnEntry", false);
  stopsOnNan_ = arguments.value("stopOnNan", false);
  setExceptionBreakpoints(Json::object());
  for (const Report& report : debuggee_->reports()) {
    print(report.message + " [" + std::string(report.code) + "]", "stderr", report.location);
  }
  announce("initialized");
  return Json::object();
}

DebugAdapter::Json DebugAdapter::setBreakpoints(const Json& arguments) {
  Debugger& debugger = debuggee().debugger();
  const SourceFile* file = debuggee_->findFile(arguments.at("source").value("path", ""));
  std::vector<Debugger::Breakpoint> breakpoints;
  Json answers = Json::array();
  for (const Json& wanted : arguments.value("breakpoints", Json::array())) {
    const std::optional<std::uint32_t> line =
        file != nullptr
            ? debugger.findLineWithCode(*file, protocol::valueAs<std::uint32_t>(wanted.at("line")) - firstLine_)
            : std::nullopt;
    answers.push_back(line ? Json{{"verified", true}, {"line", *line + firstLine_}}
                           : Json{{"verified", false}, {"message", "The shader has no code here."}});
    if (line) {
      const Json& condition = protocol::valueAt(wanted, "/condition");
      breakpoints.push_back({*line, condition.is_string() ? condition.get<std::string>() : ""});
    }
  }
  if (file != nullptr) {
    debugger.setBreakpoints(*file, std::move(breakpoints));
  }
  return {{"breakpoints", answers}};
}

DebugAdapter::Json DebugAdapter::setExceptionBreakpoints(const Json& arguments) {
  const auto filters = arguments.value("filters", std::vector<std::string>());
  std::set<std::string, std::less<>> codes(filters.begin(), filters.end());
  if (stopsOnNan_) {
    codes.insert(kFaultFilters.front().code);
  }
  debuggee().debugger().haltAtFaults(std::move(codes));
  return Json::object();
}

DebugAdapter::Json DebugAdapter::configurationDone(const Json& /*arguments*/) {
  if (!debuggee().debugger().hasStops()) {
    print(debuggee_->describeEnd(), "console");
    return finish({});
  }
  const Debugger::Halt halt = debuggee_->debugger().start(stopsOnEntry_);
  if (stopsOnNan_ && halt.reason == Debugger::Reason::Start && !stopsOnEntry_) {
    print("No NaN arises in " + debuggee_->trace().invocation + ".", "console");
  }
  announce(halt);
  return Json::object();
}

DebugAdapter::Json DebugAdapter::threads(const Json& /*arguments*/) {
  return {{"threads",
           debuggee_ ? Json::array({{{"id", kThreadId}, {"name", debuggee_->trace().invocation}}}) : Json::array()}};
}

DebugAdapter::Json DebugAdapter::describe(const Location& place) const {
  const SourceText& text = place.file->text;
  const std::uint32_t line = text.lineOf(place.begin);
  const std::uint32_t column =
      protocol::encodedLength(text.slice(text.lineStart(line), place.begin), protocol::PositionEncoding::Utf16);
  return {{"source", {{"name", fileNameOf(place.file->path)}, {"path", place.file->path}}},
          {"line", line + firstLine_},
          {"column", column + firstColumn_}};
}

DebugAdapter::Json DebugAdapter::stackTrace(const Json& /*arguments*/) {
  const Replay& replay = debuggee().debugger().replay();
  Json frames = Json::array();
  for (std::size_t depth = replay.calls().size(); depth > 0; --depth) {
    const Replay::Call& call = replay.calls()[depth - 1];
    if (const Location& place = replay.placeOf(call.site); place.file != nullptr && !replay.nameOf(call).empty()) {
      frames.push_back(describe(place));
      frames.back().update({{"id", depth}, {"name", replay.nameOf(call)}});
    }
  }
  return {{"totalFrames", frames.size()}, {"stackFrames", frames}};
}

const Replay::Call& DebugAdapter::callOf(const Json& arguments) {
  const std::span<const Replay::Call> calls = debuggee().debugger().replay().calls();
  const std::size_t depth = countIn(arguments, "frameId", calls.size());
  if (depth == 0 || depth > calls.size()) {
    throw Refusal("there is no such frame");
  }
  return calls[depth - 1];
}

DebugAdapter::Json DebugAdapter::scopes(const Json& arguments) {
  const Replay& replay = debuggee().debugger().replay();
  Json found = Json::array();
  for (auto& [name, variables] :
       std::array{std::pair("Locals", replay.localsOf(callOf(arguments))), std::pair("Globals", replay.globals()),
                  std::pair("Uniforms", replay.uniforms())}) {
    containers_.emplace_back(variables);
    found.push_back({{"name", name}, {"variablesReference", containers_.size()}, {"expensive", false}});
  }
  return {{"scopes", found}};
}

DebugAdapter::Json DebugAdapter::describe(const Variable& variable) {
  constexpr std::size_t kPageSize = 100;
  const std::size_t count = variable.value.partCount();
  if (count != 0) {
    containers_.emplace_back(variable.value);
  }
  Json description = {{"name", variable.name},
                      {"value", variable.value.text()},
                      {"type", variable.value.typeName(debuggee_->debugger().replay().program())},
                      {"variablesReference", count != 0 ? containers_.size() : 0}};
  if (count > kPageSize) {
    description["indexedVariables"] = count;
  }
  return description;
}

DebugAdapter::Json DebugAdapter::variables(const Json& arguments) {
  const std::size_t reference = arguments.at("variablesReference");
  if (reference == 0 || reference > containers_.size()) {
    throw Refusal("those variables are from an earlier step");
  }
  const auto container = containers_[reference - 1];
  const Value* whole = std::get_if<Value>(&container);
  const std::size_t size = whole != nullptr ? whole->partCount() : std::get<0>(container).size();
  const std::size_t start = std::min(countIn(arguments, "start", 0), size);
  const std::size_t wanted = countIn(arguments, "count", 0);
  const std::size_t count =
      arguments.value("filter", "") == "named" ? 0 : std::min(wanted != 0 ? wanted : size, size - start);
  Json found = Json::array();
  for (std::size_t index = start; index < start + count; ++index) {
    found.push_back(describe(whole != nullptr ? whole->part(index) : std::get<0>(container)[index]));
  }
  return {{"variables", found}};
}

DebugAdapter::Json DebugAdapter::evaluate(const Json& arguments) {
  Debugger& debugger = debuggee().debugger();
  const std::string expression = arguments.at("expression");
  Json result = describe(
      Variable{expression, debugger.watcher().evaluate(expression, debugger.replay().visibleIn(callOf(arguments)))});
  result["result"] = result["value"];
  return result;
}

DebugAdapter::Json DebugAdapter::exceptionInfo(const Json& /*arguments*/) {
  return {{"exceptionId", "Undefined behaviour"}, {"description", halt_ ? halt_->text : ""}, {"breakMode", "always"}};
}

template <Debugger::Motion Motion>
DebugAdapter::Json DebugAdapter::move(const Json& arguments) {
  if (!halt_) {
    throw Refusal("the shader is not stopped");
  }
  if (halt_->reason == Debugger::Reason::End && Motion < Debugger::Motion::Back) {
    return finish(arguments);
  }
  announce(debuggee().debugger().move(Motion));
  return {{"allThreadsContinued", true}};
}

DebugAdapter::Json DebugAdapter::finish(const Json& /*arguments*/) {
  halt_.reset();
  announce("terminated");
  return Json::object();
}

}  // namespace shaderd::server
