import freemarker.template.Configuration;

class AutoescapeOff {
    void configure(Configuration raw, Configuration escaping) {
        raw.setAutoEscapingPolicy(Configuration.DISABLE_AUTO_ESCAPING_POLICY); // finds: autoescape-off
        escaping.setAutoEscapingPolicy(Configuration.ENABLE_IF_SUPPORTED_AUTO_ESCAPING_POLICY); // safe: autoescape-off
    }
}
