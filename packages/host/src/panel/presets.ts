/** The models always come from the endpoint's own list. Anthropic's host is spoken to in Messages with no setting. */
export const PRESETS = [
  { name: "openrouter", label: "OpenRouter", baseUrl: "https://openrouter.ai/api/v1", variable: "OPENROUTER_API_KEY" },
  {
    name: "bailian",
    label: "Alibaba Bailian",
    baseUrl: "https://dashscope.aliyuncs.com/compatible-mode/v1",
    variable: "DASHSCOPE_API_KEY",
  },
  { name: "deepseek", label: "DeepSeek", baseUrl: "https://api.deepseek.com/v1", variable: "DEEPSEEK_API_KEY" },
  { name: "zhipu", label: "Zhipu GLM", baseUrl: "https://open.bigmodel.cn/api/paas/v4", variable: "ZHIPU_API_KEY" },
  { name: "kimi", label: "Kimi", baseUrl: "https://api.moonshot.cn/v1", variable: "MOONSHOT_API_KEY" },
  { name: "openai", label: "OpenAI", baseUrl: "https://api.openai.com/v1", variable: "OPENAI_API_KEY" },
  { name: "anthropic", label: "Anthropic", baseUrl: "https://api.anthropic.com/v1", variable: "ANTHROPIC_API_KEY" },
  {
    name: "gemini",
    label: "Google Gemini",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai",
    variable: "GEMINI_API_KEY",
  },
  { name: "ollama", label: "Ollama", baseUrl: "http://localhost:11434/v1", variable: "" },
];
