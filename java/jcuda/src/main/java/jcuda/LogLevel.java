package jcuda;

/** At any level but the first, a library prints why a function failed on standard error. */
public enum LogLevel {
    LOG_QUIET, LOG_ERROR, LOG_WARNING, LOG_INFO, LOG_DEBUG, LOG_TRACE, LOG_DEBUGTRACE
}
