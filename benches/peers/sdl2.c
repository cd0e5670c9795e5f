/* The walker in SDL2, on the window surface. Usage: sdl2 SHEET FONT SECONDS CAP. Prints its FPS. */
#include <SDL.h>
#include <SDL_ttf.h>
#include <math.h>

int main(int argc, char **argv) {
    if (argc != 5 || SDL_Init(SDL_INIT_VIDEO) || TTF_Init()) return 1;
    /* Without this, SDL sends the surface through OpenGL, which is slower where there is no GPU. */
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_Window *window = SDL_CreateWindow("sdl2", 0, 0, 640, 480, 0);
    SDL_Surface *screen = SDL_GetWindowSurface(window), *bmp = SDL_LoadBMP(argv[1]);
    TTF_Font *font = TTF_OpenFont(argv[2], 14);
    if (!screen || !bmp || !font) return 1;
    SDL_Surface *sheet = SDL_ConvertSurface(bmp, screen->format, 0);

    double seconds = atof(argv[3]), cap = atof(argv[4]), tick_s = 1.0 / SDL_GetPerformanceFrequency();
    double x = -120, guyframe = 1, elapsed = 0, lap = 0, walk_by = 0;
    long frames = 0;
    for (Uint64 last = SDL_GetPerformanceCounter(); elapsed < seconds; frames++) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            if (event.type == SDL_QUIT) return 0;
        Uint64 now = SDL_GetPerformanceCounter();
        double dt = (now - last) * tick_s, factor = dt * 60;
        last = now, elapsed += dt, lap += dt;
        x += 2 * factor;
        guyframe = fmod(guyframe - 0.5 + 0.09 * factor, 6) + 0.5;
        if (x > 660) x -= 780, walk_by = lap, lap = 0;

        SDL_FillRect(screen, NULL, SDL_MapRGB(screen->format, 255, 255, 255));
        SDL_Rect pose = {3 + 104 * (int)(guyframe - 0.5), 0, 101, 156}, place = {(int)x, 140};
        SDL_BlitSurface(sheet, &pose, screen, &place);
        const char *labels[] = {"FPS", "time-based factor", "walk-by time", "guyframe"};
        double values[] = {frames / fmax(elapsed, 1e-9), factor, walk_by, guyframe};
        for (int line = 0; line < 4; line++) {
            char text[64];
            SDL_snprintf(text, sizeof text, "%s: %.3f", labels[line], values[line]);
            SDL_Surface *words = TTF_RenderText_Solid(font, text, (SDL_Color){0, 0, 0, 255});
            SDL_BlitSurface(words, NULL, screen, &(SDL_Rect){6, 4 + 17 * line});
            SDL_FreeSurface(words);
        }
        SDL_UpdateWindowSurface(window);

        double spare_ms = cap > 0 ? 1e3 * (1 / cap - (SDL_GetPerformanceCounter() - now) * tick_s) : 0;
        if (spare_ms > 0) SDL_Delay((Uint32)spare_ms);
    }
    printf("{\"fps\": %f}\n", frames / elapsed);
    SDL_Quit();
    return 0;
}
