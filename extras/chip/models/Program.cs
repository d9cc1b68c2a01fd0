// Runs Renode as a library, so it has no monitor and opens no port. Each line in is a JSON array:
// the name of a method of Bench, and its arguments. Each line out is the answer.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.Json;
using System.Text.Json.Serialization;
using Antmicro.Renode.Core;
using Antmicro.Renode.Logging;
using Chip;

var json = new JsonSerializerOptions(JsonSerializerDefaults.Web) {
  Converters = { new JsonStringEnumConverter(JsonNamingPolicy.KebabCaseLower) },
};
var warnings = new Warnings();
Logger.AddBackend(warnings, "warnings");
Logger.SetLogLevel(warnings, LogLevel.Warning, -1);
EmulationManager.Instance.CurrentEmulation.CurrentLogger.SynchronousLogging = true;
var bench = new Bench(Part.Named(args[0]));

while (Console.ReadLine() is string line) {
  var call = JsonSerializer.Deserialize<JsonElement[]>(line)!;
  var method = typeof(Bench).GetMethod(call[0].GetString()!)!;
  var arguments = method.GetParameters().Select(
      (parameter, i) => call[i + 1].Deserialize(parameter.ParameterType, json));
  var result = method.Invoke(bench, [.. arguments]);
  var answer = new { result, news = bench.TakeNews(), warnings = warnings.Take() };
  Console.WriteLine(JsonSerializer.Serialize(answer, json));
}
Environment.Exit(0);

/// Keeps each warning, such as a model's rule that was broken or an address with nothing behind it.
class Warnings : LoggerBackend {
  readonly List<string> messages = [];

  public override void Log(LogEntry entry) {
    if (entry.Type >= LogLevel.Warning) messages.Add(entry.Message);
  }

  public string[] Take() {
    string[] taken = [.. messages.Distinct()];
    messages.Clear();
    return taken;
  }
}
