/** What patched SystemDS code calls. Nothing here is for users. */
package dev.ferrule.systemds.internal.hooks;
